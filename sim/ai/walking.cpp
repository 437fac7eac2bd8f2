#include "ai/walking.hpp"

#include "space/line.hpp"

#include <optional>

namespace npcsim {
namespace {

/// The next cell, if the actor stands on the path that its cold state names. This also updates the cached leg.
std::optional<Cell> next_on_path(const Turn& turn, PathCache& path) {
    const ColdState& cold_state = turn.cold_state();
    auto& corners = path.corners;
    if (corners.empty() || corners.front() != cold_state.path_from || corners.back() != cold_state.path_to) {
        if (!turn.scene.grid.bounds().contains(cold_state.path_from)) return std::nullopt;
        corners.assign(turn.scene.path_finder.corners(turn.scene.grid, cold_state.path_from, cold_state.path_to));
    }
    // Try the leg that the actor was last on, and then all the others in turn.
    for (std::size_t tried = 1; tried < corners.size(); ++tried, ++path.leg) {
        if (path.leg + 1 >= corners.size()) path.leg = 0;
        if (const auto next = Line(corners[path.leg], corners[path.leg + 1]).after(turn.self.cell)) return next;
    }
    return std::nullopt;
}

Cell waypoint(const Turn& turn, std::uint32_t number) {
    const std::vector<Cell>& waypoints = turn.cold_state().spawn->waypoints;
    return waypoints[(number - 1) % waypoints.size()];
}

bool can_walk_to(const Turn& turn, Cell cell) {
    return cell != turn.self.cell && turn.scene.grid.connected(turn.self.cell, cell);
}

} // namespace

void step_towards(Turn& turn, Cell goal, Period pace) {
    if (!pace || goal == turn.self.cell || !is_ready_to_step(turn)) return;
    PathCache& path = turn.scene.links(turn.handle).path;
    std::optional<Cell> next = turn.cold_state().path_to == goal ? next_on_path(turn, path) : std::nullopt;
    if (!next) {
        path.corners.assign(turn.scene.path_finder.corners(turn.scene.grid, turn.self.cell, goal));
        if (path.corners.empty()) return;
        path.leg = 0;
        next = Line(path.corners[0], path.corners[1]).after(turn.self.cell);
        ColdState& cold_state = turn.edit_cold_state();
        cold_state.path_from = turn.self.cell;
        cold_state.path_to = goal;
    }
    take_step(turn, *next, pace);
}

Tick end_of_pause(Turn& turn) {
    const Tick arrived = std::max(turn.self.step_ready, turn.now + one_tick);
    const Period& pause = turn.own("stand_ms", turn.npc().stand);
    return turn.wake_at(pause ? arrived + pause.ticks : arrived);
}

bool walk_to_waypoint(Turn& turn) {
    const Cell goal = waypoint(turn, turn.optional_state().ai_memory.waypoint);
    if (!can_walk_to(turn, goal)) return false;
    step_towards(turn, goal, turn.own("walk_ms", turn.stats.walk));
    return true;
}

bool turn_to_next_waypoint(Turn& turn) {
    const auto count = static_cast<std::uint32_t>(turn.cold_state().spawn->waypoints.size());
    for (std::uint32_t ahead = 0; ahead < count; ++ahead) {
        const std::uint32_t number = (turn.optional_state().ai_memory.waypoint + ahead) % count + 1;
        if (!can_walk_to(turn, waypoint(turn, number))) continue;
        turn.edit_optional_state().ai_memory.waypoint = number;
        return true;
    }
    return false;
}

} // namespace npcsim
