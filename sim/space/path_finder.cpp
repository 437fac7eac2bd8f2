#include "space/path_finder.hpp"

#include "core/error.hpp"
#include "space/line.hpp"

#include <algorithm>

namespace npcsim {
namespace {

constexpr int coordinate_bits = 13;
constexpr int node_bits = 2 * coordinate_bits + 1;
static_assert(max_map_side <= 1 << coordinate_bits);

std::uint32_t packed(Cell cell) { return static_cast<std::uint32_t>(cell.y << coordinate_bits | cell.x); }

} // namespace

std::int64_t path_cost(std::span<const Cell> path) {
    std::int64_t cost = 0;
    for (std::size_t i = 1; i < path.size(); ++i) cost += octile_cost(path[i - 1], path[i]);
    return cost;
}

[[gnu::noinline]] std::span<const Cell> PathFinder::corners(const Grid& grid, Cell from, Cell to) {
    if (!grid.is_open(from) || !grid.is_open(to)) return {};
    if (Line(from, to).walk([&](Cell here, Cell next) { return grid.can_step(here, next); })) {
        corners_ = {from, to};
        return corners_;
    }
    if (!grid.connected(from, to)) return {};
    goal_ = to;
    jump_points_.aim(grid, from, to);
    trace_back(search(grid, from));
    return corners_;
}

[[gnu::noinline]] std::optional<Cell> PathFinder::forced_step(const Grid& grid, Cell from, Cell to) const {
    if (!uses_dead_ends_ || !grid.is_open(to) || !grid.connected(from, to)) return std::nullopt;
    return grid.dead_ends().forced_step(grid.regions(), from, to);
}

bool PathFinder::find(const Grid& grid, Cell from, Cell to, std::vector<Cell>& path) {
    const std::span<const Cell> found = corners(grid, from, to);
    path.assign(found.empty() ? 0 : 1, from);
    for (std::size_t i = 1; i < found.size(); ++i) {
        Line(found[i - 1], found[i]).walk([&](Cell, Cell next) {
            path.push_back(next);
            return true;
        });
    }
    return !found.empty();
}

std::uint32_t PathFinder::search(const Grid& grid, Cell from) {
    // Skipping dead ends changes no path. It is only worth its cost in a long search, and only once the searches have
    // cost about as much as finding the dead ends does.
    constexpr std::size_t long_search = 32;
    const Regions& regions = grid.regions();
    nodes_so_far_ += nodes_.size();
    const std::size_t nodes_before_pruning = std::max<std::uint64_t>(
        long_search, regions.run_count() - std::min<std::uint64_t>(nodes_so_far_, regions.run_count()));
    const DeadEnds* dead_ends = nullptr;
    DeadEnds::Route route;

    nodes_.resize(1);
    frontier_.clear();
    make_table(8);
    reach({from, JumpPoints::no_heading}, 0, 0);
    while (true) {
        ensure(!frontier_.empty(), "connected cells have a path");
        const auto number = static_cast<std::uint32_t>(frontier_.pop()) & ((1U << node_bits) - 1);
        // The node is copied, because `reach` may reallocate `nodes_`.
        const Node node = nodes_[number];
        if (node.point.cell == goal_) return number;
        if (node.expanded) continue;
        nodes_[number].expanded = true;
        if (nodes_.size() > nodes_before_pruning) {
            if (dead_ends == nullptr) {
                dead_ends = &grid.dead_ends();
                uses_dead_ends_ = true;
                route = dead_ends->route(regions.run_at(from), regions.run_at(goal_));
            }
            if (!dead_ends->may_pass(route, regions.run_at(node.point.cell))) continue;
        }
        for (const JumpPoint next : jump_points_.after(node.point))
            reach(next, number, node.cost + octile_cost(node.point.cell, next.cell));
    }
}

[[gnu::always_inline]] inline void PathFinder::reach(JumpPoint point, std::uint32_t parent, std::int64_t cost) {
    std::uint32_t& place = place_of(point.cell);
    std::uint32_t number = place;
    if (number == 0) {
        number = place = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back({cost, point, parent, false});
        if (number >> (table_bits_ - 2) != 0) make_table(table_bits_ + 2);
    } else if (cost < nodes_[number].cost) {
        nodes_[number] = {cost, point, parent, false};
    } else {
        return;
    }
    // The frontier goes by estimated cost, then nearest to the goal, then topmost, then leftmost. The node's number is
    // in the lowest bits.
    const auto remaining = static_cast<std::uint64_t>(octile_cost(point.cell, goal_));
    const std::uint64_t nearness = remaining >> 8; // 25 bits, of which the top 14 go into the upper half
    const std::uint64_t upper = (cost + remaining) << 14 | nearness >> 11;
    const std::uint64_t lower = nearness << 53 | std::uint64_t{packed(point.cell)} << node_bits | number;
    frontier_.push(Frontier::Candidate{upper} << 64 | lower);
}

inline std::uint32_t& PathFinder::place_of(Cell cell) {
    std::size_t place = packed(cell) * 0x9e3779b97f4a7c15 >> (64 - table_bits_);
    while (table_[place] != 0 && nodes_[table_[place]].point.cell != cell) place = (place + 1) & (table_.size() - 1);
    return table_[place];
}

// Each search starts with a small table. Otherwise one long search would make all later ones miss the cache.
void PathFinder::make_table(int bits) {
    table_bits_ = bits;
    table_.assign(std::size_t{1} << bits, 0);
    for (std::uint32_t number = 1; number < nodes_.size(); ++number) place_of(nodes_[number].point.cell) = number;
}

void PathFinder::trace_back(std::uint32_t last) {
    corners_.assign(1, goal_);
    for (std::uint32_t number = nodes_[last].parent; number != 0; number = nodes_[number].parent) {
        const Cell parent = nodes_[number].point.cell;
        const Cell way = corners_.back() - parent;
        const int diagonals = std::min(std::abs(way.x), std::abs(way.y));
        const Cell bend = parent + cell_at(sign(way.x) * diagonals, sign(way.y) * diagonals);
        if (bend != parent && bend != corners_.back()) corners_.push_back(bend);
        corners_.push_back(parent);
    }
    std::reverse(corners_.begin(), corners_.end());
}

} // namespace npcsim
