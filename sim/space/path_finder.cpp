#include "space/path_finder.hpp"

#include "core/error.hpp"
#include "space/jump.hpp"
#include "space/line.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace npcsim {
namespace {

/// The cost between two cells on an open field.
std::int64_t octile_cost(Cell a, Cell b) {
    const int dx = std::abs(a.x - b.x);
    const int dy = std::abs(a.y - b.y);
    return std::max(dx, dy) * straight_cost + std::min(dx, dy) * (diagonal_cost - straight_cost);
}

std::uint32_t packed(Cell cell) { return static_cast<std::uint32_t>(cell.y << 16 | cell.x); }
Cell unpacked(std::uint64_t bits) {
    return cell_at(static_cast<int>(bits & 0xffff), static_cast<int>(bits >> 16 & 0xffff));
}

[[gnu::always_inline]] inline Jump jump(const Grid& grid, Cell from, Direction heading) {
    switch (heading) {
    case 0: return jump_backward(grid.columns(), from.y, from.x);
    case 2: return jump_forward(grid.rows(), from.x, from.y);
    case 4: return jump_forward(grid.columns(), from.y, from.x);
    default: return jump_backward(grid.rows(), from.x, from.y);
    }
}

} // namespace

std::int64_t path_cost(std::span<const Cell> path) {
    std::int64_t cost = 0;
    for (std::size_t i = 1; i < path.size(); ++i) cost += octile_cost(path[i - 1], path[i]);
    return cost;
}

bool PathFinder::find(const Grid& grid, Cell from, Cell to, std::vector<Cell>& path) {
    path.clear();
    if (!grid.is_open(from) || !grid.is_open(to)) return false;

    path.push_back(from);
    const bool line_is_clear = walk_line(from, to, [&](Cell here, Cell next) {
        path.push_back(next);
        return grid.can_step(here, next);
    });
    if (line_is_clear) return true;

    path.clear();
    if (!grid.connected(from, to)) return false;
    grid_ = &grid;
    goal_ = to;
    search(from);
    trace_back(from, path);
    return true;
}

void PathFinder::search(Cell from) {
    if (++search_ == 0 || table_.empty()) {
        table_.assign(64, Node{});
        search_ = 1;
    }
    node_count_ = 1;
    frontier_.clear();
    slack_ = 2 * straight_cost + octile_cost(from, goal_) / 4;

    const Node start{0, from, from, search_, 0, true};
    place_of(from) = start;
    for (Direction heading = 0; heading < direction_count; ++heading) {
        if (is_diagonal(heading)) scan_diagonal(start, heading);
        else scan_straight(from, from, 0, heading);
    }
    while (true) {
        ensure(!frontier_.empty(), "connected cells have a path");
        std::pop_heap(frontier_.begin(), frontier_.end(), std::greater{});
        const Cell cell = unpacked(frontier_.back().tie_break);
        frontier_.pop_back();
        if (cell == goal_) return;
        // A copy, because expanding may grow the table.
        if (Node& node = place_of(cell); !std::exchange(node.expanded, true)) expand(Node(node));
    }
}

void PathFinder::expand(const Node& node) {
    if (is_diagonal(node.heading)) {
        scan_straight(node.cell, node.cell, node.cost, turned(node.heading, -1));
        scan_straight(node.cell, node.cell, node.cost, turned(node.heading, 1));
        scan_diagonal(node, node.heading);
        return;
    }
    scan_straight(node.cell, node.cell, node.cost, node.heading);
    for (const int side : {-1, 1}) {
        const Direction sideways = turned(node.heading, 2 * side);
        const Cell beside = node.cell + steps[sideways];
        if (!grid_->is_open(beside) || grid_->is_open(beside - steps[node.heading])) continue;
        scan_straight(node.cell, node.cell, node.cost, sideways);
        scan_diagonal(node, turned(node.heading, side));
    }
}

[[gnu::always_inline]] inline void PathFinder::scan_straight(Cell parent, Cell from, std::int64_t cost,
                                                             Direction heading) {
    const Cell step = steps[heading];
    const Jump stop = jump(*grid_, from, heading);
    const Cell to_goal = goal_ - from;
    const int goal_ahead = to_goal.x * step.x + to_goal.y * step.y;
    const bool goal_in_line = to_goal.x * step.y == to_goal.y * step.x;
    if (goal_in_line && goal_ahead > 0 && goal_ahead <= stop.length) {
        reach(goal_, parent, cost + goal_ahead * straight_cost, heading);
    } else if (stop.at_corner) {
        const Cell corner = from + cell_at(step.x * stop.length, step.y * stop.length);
        reach(corner, parent, cost + stop.length * straight_cost, heading);
    }
}

// The corners seen from a diagonal become children of its start, which keeps the diagonal's own cells off
// the frontier. Once it strays `slack_` from the best estimate, it waits there instead: otherwise a short
// path on an open map would pay for scanning all of it.
void PathFinder::scan_diagonal(const Node& node, Direction heading) {
    const Cell step = steps[heading];
    const Direction horizontal = step.x > 0 ? 2 : 6;
    const Direction vertical = step.y > 0 ? 4 : 0;
    const std::int64_t limit = node.cost + octile_cost(node.cell, goal_) + slack_;
    std::int64_t cost = node.cost;
    for (Cell here = node.cell; grid_->can_step(here, here + step);) {
        here = here + step;
        cost += diagonal_cost;
        if (here == goal_ || cost + octile_cost(here, goal_) > limit) {
            reach(here, node.cell, cost, heading);
            return;
        }
        scan_straight(node.cell, here, cost, horizontal);
        scan_straight(node.cell, here, cost, vertical);
    }
}

void PathFinder::reach(Cell cell, Cell parent, std::int64_t cost, Direction heading) {
    Node& node = place_of(cell);
    const bool is_new = node.search != search_;
    if (!is_new && node.cost <= cost) return;
    node = {cost, cell, parent, search_, heading, false};

    const std::int64_t remaining = octile_cost(cell, goal_);
    frontier_.push_back({cost + remaining, static_cast<std::uint64_t>(remaining >> 8) << 32 | packed(cell)});
    std::push_heap(frontier_.begin(), frontier_.end(), std::greater{});
    if (is_new && ++node_count_ * 2 > table_.size()) grow_table();
}

// From a parent to its child the way is diagonal first, so backwards it is straight first.
void PathFinder::trace_back(Cell from, std::vector<Cell>& path) {
    path.push_back(goal_);
    for (Cell here = goal_; here != from;) {
        const Cell parent = place_of(here).parent;
        const Cell back = parent - here;
        const int excess = std::abs(back.x) - std::abs(back.y);
        const Cell diagonal = cell_at(sign(back.x), sign(back.y));
        const Cell straight = excess > 0 ? cell_at(diagonal.x, 0) : cell_at(0, diagonal.y);
        for (int i = std::abs(excess); i > 0; --i) path.push_back(here = here + straight);
        while (here != parent) path.push_back(here = here + diagonal);
    }
    std::reverse(path.begin(), path.end());
}

PathFinder::Node& PathFinder::place_of(Cell cell) {
    const std::size_t mask = table_.size() - 1;
    std::size_t place = (packed(cell) * 0x9e3779b97f4a7c15 >> 32) & mask;
    while (table_[place].search == search_ && table_[place].cell != cell) place = (place + 1) & mask;
    return table_[place];
}

void PathFinder::grow_table() {
    const std::vector<Node> old = std::exchange(table_, std::vector<Node>(table_.size() * 2));
    for (const Node& node : old) {
        if (node.search == search_) place_of(node.cell) = node;
    }
}

} // namespace npcsim
