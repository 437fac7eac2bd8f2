#include "ai/walking.hpp"

#include <algorithm>

namespace npcsim {
namespace {

/// Whether the actor stands on the path that its state names. If so, the cache knows where.
bool is_on_path(const Turn& turn, PathCache& path) {
    const Details& details = turn.details();
    if (path.cells.empty() || path.cells.front() != details.path_from || path.cells.back() != details.path_to) {
        if (!turn.scene.grid.bounds().contains(details.path_from)) return false;
        turn.scene.path_finder.find(turn.scene.grid, details.path_from, details.path_to, path.cells);
    }
    if (path.position >= path.cells.size() || path.cells[path.position] != turn.self.cell) {
        const auto here = std::find(path.cells.begin(), path.cells.end(), turn.self.cell);
        path.position = static_cast<std::size_t>(here - path.cells.begin());
    }
    return path.position < path.cells.size();
}

Cell waypoint(const Turn& turn, std::uint32_t number) {
    const std::vector<Cell>& waypoints = turn.details().spawn->waypoints;
    return waypoints[(number - 1) % waypoints.size()];
}

bool is_a_walk_away(const Turn& turn, Cell cell) {
    return cell != turn.self.cell && turn.scene.grid.connected(turn.self.cell, cell);
}

} // namespace

void step_towards(Turn& turn, Cell goal, Period pace) {
    if (!pace || goal == turn.self.cell || !is_ready_to_step(turn)) return;
    PathCache& path = turn.scene.links(turn.slot).path;
    if (turn.details().path_to != goal || !is_on_path(turn, path)) {
        if (!turn.scene.path_finder.find(turn.scene.grid, turn.self.cell, goal, path.cells)) return;
        path.position = 0;
        Details& details = turn.edit_details();
        details.path_from = turn.self.cell;
        details.path_to = goal;
    }
    take_step(turn, path.cells[++path.position], pace);
}

Tick end_of_pause(Turn& turn) {
    const Tick arrived = std::max(turn.self.step_ready, turn.now + one_tick);
    const Period& pause = turn.own("stand_ms", turn.npc().stand);
    return turn.wake_at(pause ? arrived + pause.ticks : arrived);
}

bool walk_to_waypoint(Turn& turn) {
    const Cell goal = waypoint(turn, turn.extras().routine.waypoint);
    if (!is_a_walk_away(turn, goal)) return false;
    step_towards(turn, goal, turn.own("walk_ms", turn.stats.walk));
    return true;
}

bool turn_to_next_waypoint(Turn& turn) {
    const auto count = static_cast<std::uint32_t>(turn.details().spawn->waypoints.size());
    for (std::uint32_t ahead = 0; ahead < count; ++ahead) {
        const std::uint32_t number = (turn.extras().routine.waypoint + ahead) % count + 1;
        if (!is_a_walk_away(turn, waypoint(turn, number))) continue;
        turn.edit_extras().routine.waypoint = number;
        return true;
    }
    return false;
}

} // namespace npcsim
