#include "space/dead_ends.hpp"

#include <algorithm>

namespace npcsim {

DeadEnds::DeadEnds(const Regions& regions)
    : numbers_(regions.run_count()), pocket_of_(regions.run_count() + 1), pockets_{{1, regions.run_count() + 1, 0}} {
    std::uint32_t next_number = 1;
    for (int y = 0; y < regions.row_count(); ++y) {
        for (std::uint32_t run = regions.first_run_of(y); run < regions.first_run_of(y + 1); ++run) {
            if (numbers_[run] == 0) search_from(regions, run, y, next_number);
        }
    }
}

// This is Hopcroft and Tarjan's search for cut vertices, with a stack of its own because a maze is deep.
void DeadEnds::search_from(const Regions& regions, std::uint32_t root, int y, std::uint32_t& next_number) {
    struct Visit {
        std::uint32_t run;
        int y;
        std::uint32_t lowest; // the lowest number that its subtree touches
        int side;             // -1 while it looks at the row above, and then 1
        std::pair<std::uint32_t, std::uint32_t> neighbours;
    };
    std::vector<Visit> path;
    std::vector<std::uint32_t> unassigned; // the numbers that are in no pocket yet
    const auto enter = [&](std::uint32_t run, int row) {
        unassigned.push_back(numbers_[run] = next_number++);
        path.push_back({run, row, numbers_[run], -1, regions.runs_touching(run, row - 1)});
    };
    enter(root, y);
    while (true) {
        Visit& visit = path.back();
        if (visit.neighbours.first < visit.neighbours.second) {
            const std::uint32_t next = visit.neighbours.first++;
            if (numbers_[next] == 0) enter(next, visit.y + visit.side);
            else visit.lowest = std::min(visit.lowest, numbers_[next]);
            continue;
        }
        if (std::exchange(visit.side, 1) < 0) {
            visit.neighbours = regions.runs_touching(visit.run, visit.y + 1);
            continue;
        }
        const Visit done = visit;
        path.pop_back();
        if (path.empty()) return;
        Visit& parent = path.back();
        parent.lowest = std::min(parent.lowest, done.lowest);
        if (done.lowest < numbers_[parent.run]) continue;
        for (; unassigned.back() >= numbers_[done.run]; unassigned.pop_back())
            pocket_of_[unassigned.back()] = static_cast<std::uint32_t>(pockets_.size());
        pockets_.push_back({numbers_[done.run], next_number, numbers_[parent.run]});
    }
}

DeadEnds::Route DeadEnds::route(std::uint32_t from_run, std::uint32_t to_run) const {
    Route found{numbers_[from_run], numbers_[to_run], pocket_of_[numbers_[from_run]]};
    while (!pockets_[found.pocket].holds(found.to)) found.pocket = pocket_of_[pockets_[found.pocket].exit];
    return found;
}

bool DeadEnds::may_pass(const Route& route, std::uint32_t run) const {
    const std::uint32_t number = numbers_[run];
    const Pocket& around_both = pockets_[route.pocket];
    if (!around_both.holds(number)) return number == around_both.exit;
    const Pocket& own = pockets_[pocket_of_[number]];
    return own.holds(route.from) || own.holds(route.to);
}

std::optional<Cell> DeadEnds::forced_step(const Regions& regions, Cell from, Cell to) const {
    const std::uint32_t run = regions.run_at(from);
    const std::uint32_t goal = numbers_[regions.run_at(to)];
    if (goal == numbers_[run]) return std::nullopt;

    // These hold the cells beside the run through which a path can leave it: into the pocket that hangs on the run and
    // holds the goal, if there is one, or else away from all the pockets that hang on it.
    Rect inwards;
    Rect outwards;
    for (const int y : {from.y - 1, from.y + 1}) {
        for (auto [neighbour, end] = regions.runs_touching(run, y); neighbour < end; ++neighbour) {
            const auto [left, right] = regions.shared_columns(run, neighbour);
            const Pocket& pocket = pockets_[pocket_of_[numbers_[neighbour]]];
            if (pocket.exit != numbers_[run]) outwards = outwards.joined_with({left, y, right, y});
            else if (pocket.holds(goal)) inwards = inwards.joined_with({left, y, right, y});
        }
    }
    const Rect& exits = inwards.empty() ? outwards : inwards;
    if (exits.left > from.x) return cell_at(from.x + 1, from.y);
    if (exits.right < from.x) return cell_at(from.x - 1, from.y);
    if (exits.left == exits.right && exits.top == exits.bottom) return cell_at(exits.left, exits.top);
    return std::nullopt;
}

} // namespace npcsim
