#pragma once

// Shortest paths: the digital line if it is clear, otherwise jump point search.
//
// Which of several equally short paths comes out is part of the rules, because recordings depend on it.
// It follows from the costs, the order of `Candidate`, the order of the scans and `slack_`.

#include "space/grid.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace npcsim {

/// Their ratio is √2 to 11 decimal places.
inline constexpr std::int64_t straight_cost = 470'832;
inline constexpr std::int64_t diagonal_cost = 665'857;

std::int64_t path_cost(std::span<const Cell> path);

/// Holds only scratch space, which it keeps between searches.
class PathFinder {
public:
    /// Fills `path` with every cell from `from` to `to`, both included. Without a way, leaves it empty.
    bool find(const Grid& grid, Cell from, Cell to, std::vector<Cell>& path);

private:
    struct Node {
        std::int64_t cost = 0;
        Cell cell;
        Cell parent;
        std::uint32_t search = 0; // a node of an earlier search is a free place in the table
        Direction heading = 0;
        bool expanded = false;
    };
    struct Candidate {
        std::int64_t estimate = 0;
        std::uint64_t tie_break = 0; // nearest the goal, then topmost, then leftmost
        auto operator<=>(const Candidate&) const = default;
    };

    void search(Cell from);
    void expand(const Node& node);
    void scan_straight(Cell parent, Cell from, std::int64_t cost, Direction heading);
    void scan_diagonal(const Node& node, Direction heading);
    void reach(Cell cell, Cell parent, std::int64_t cost, Direction heading);
    void trace_back(Cell from, std::vector<Cell>& path);
    Node& place_of(Cell cell);
    void grow_table();

    const Grid* grid_ = nullptr;
    Cell goal_;
    std::int64_t slack_ = 0;
    std::uint32_t search_ = 0;
    std::size_t node_count_ = 0;
    std::vector<Node> table_; // open addressing; the size is a power of two
    std::vector<Candidate> frontier_;
};

} // namespace npcsim
