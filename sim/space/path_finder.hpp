#pragma once

#include "space/costs.hpp"
#include "space/frontier.hpp"
#include "space/jump_points.hpp"

#include <optional>
#include <span>
#include <vector>

// Finds shortest paths: the digital line if it is clear, and otherwise by jump point search.
//
// The choice among equally short paths is part of the rules, because recordings depend on it. It follows from the
// costs, the order of the frontier, and where `JumpPoints` stops a diagonal.

namespace npcsim {

std::int64_t path_cost(std::span<const Cell> path);

/// A path finder holds only scratch memory, which it reuses between searches.
class PathFinder {
public:
    /// The path from `from` to `to`, as corners that digital lines join. Empty if there is no path. The result is valid
    /// until the next call.
    std::span<const Cell> corners(const Grid& grid, Cell from, Cell to);
    /// The first step of the path, if it can be found without a search. In a maze, a chaser's path may be much longer
    /// than the part that it walks before its target moves. Empty until a search has needed the map's dead ends.
    [[nodiscard]] std::optional<Cell> forced_step(const Grid& grid, Cell from, Cell to) const;

    /// Fills `path` with every cell from `from` to `to`, both included. Leaves it empty if there is no path.
    bool find(const Grid& grid, Cell from, Cell to, std::vector<Cell>& path);

private:
    struct Node {
        std::int64_t cost = 0;
        JumpPoint point;
        std::uint32_t parent = 0;
        bool expanded = false;
    };

    /// Returns the goal's node.
    std::uint32_t search(const Grid& grid, Cell from);
    void reach(JumpPoint point, std::uint32_t parent, std::int64_t cost);
    std::uint32_t& place_of(Cell cell);
    void make_table(int bits);
    void trace_back(std::uint32_t last);

    JumpPoints jump_points_;
    Cell goal_;
    bool uses_dead_ends_ = false;
    std::uint64_t nodes_so_far_ = 0;   // of all searches
    std::vector<Node> nodes_;          // node 0 is unused, so that 0 marks a free place in `table_`
    std::vector<std::uint32_t> table_; // a hash table of nodes by cell, with open addressing
    int table_bits_ = 0;
    Frontier frontier_;
    std::vector<Cell> corners_;
};

} // namespace npcsim
