#include "ai/walking.hpp"

#include "space/line.hpp"

#include <optional>

namespace npcsim {
namespace {

/// The next cell of the path from `start` to `goal`, on which the actor stands, if that needs no search.
std::optional<Cell> forced_step_on(const Turn& turn, PathCache& path, Cell start, Cell goal) {
    const std::optional<Cell> next = turn.walks.path_finder.forced_step(turn.scene.grid, turn.self.cell, goal);
    if (!next) return std::nullopt;
    path.corners.assign(std::array{start, *next, goal});
    path.leg = PathCache::partial;
    return next;
}

/// The first step of a new path, or nothing if there is no path.
std::optional<Cell> start_path(const Turn& turn, PathCache& path, Cell goal) {
    // Only an actor whose last path was long is likely to be in a maze.
    constexpr std::size_t many_corners = 8;
    if (path.leg == PathCache::partial || path.corners.size() > many_corners) {
        if (const std::optional<Cell> next = forced_step_on(turn, path, turn.self.cell, goal)) return next;
    }
    path.corners.assign(turn.walks.path_finder.corners(turn.scene.grid, turn.self.cell, goal));
    path.leg = 0;
    if (path.corners.empty()) return std::nullopt;
    return Line(path.corners[0], path.corners[1]).after(turn.self.cell);
}

/// The next cell, if the actor stands on the path that its cold state names. This also updates the cached leg.
std::optional<Cell> next_on_path(const Turn& turn, PathCache& path) {
    const ColdState& cold_state = turn.cold_state();
    auto& corners = path.corners;
    const bool is_cached =
        !corners.empty() && corners.front() == cold_state.path_from && corners.back() == cold_state.path_to;
    if (is_cached && path.leg == PathCache::partial && corners[1] == turn.self.cell) {
        if (const std::optional<Cell> next = forced_step_on(turn, path, cold_state.path_from, cold_state.path_to))
            return next;
    }
    if (!is_cached || path.leg == PathCache::partial) {
        if (!turn.scene.grid.bounds().contains(cold_state.path_from)) return std::nullopt;
        path.leg = 0;
        corners.assign(turn.walks.path_finder.corners(turn.scene.grid, cold_state.path_from, cold_state.path_to));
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

[[gnu::noinline]] void take_paced_step(Turn& turn, Cell cell, Period pace) {
    const Content& content = turn.scene.content;
    const Rules& rules = content.rules;
    Actor& self = turn.self;
    self.facing = direction_of(cell - self.cell);
    if (is_diagonal(self.facing)) {
        const std::int64_t ms =
            scale(pace.ms, turn.trace.setting(rules.key, "diagonal_percent", rules.diagonal_percent), 100);
        pace = {static_cast<std::int32_t>(std::min<std::int64_t>(ms, max_number)), content.ticks(Millis{ms})};
    }
    self.step_ready = turn.repeat_paced(self.step_ready, pace, &Remainders::step, "ms for a step with statuses");
    if (!turn.role.is_player() && turn.optional_state().pacing.steps < turn.ai().skill_every_steps)
        ++turn.scene.edit_optional_state(turn.handle).pacing.steps;
    // The move comes in the last tick of the step, so that the actor decides from its new cell when the step is over.
    const Tick ends{self.step_ready.n - 1};
    if (turn.trace.setting(rules.key, "steps", rules.steps) == Steps::arrive_at_once || ends == turn.now)
        return step_to(turn, cell, self.facing);
    Pacing& pacing = turn.scene.edit_optional_state(turn.handle).pacing;
    pacing.step_began = turn.now;
    pacing.step_ends = turn.wake_at(ends);
    pacing.step_from = self.cell;
    pacing.step_to = cell;
}

[[gnu::noinline]] void step_towards(Turn& turn, Cell goal, Period pace) {
    if (!pace || goal == turn.self.cell || !is_ready_to_step(turn)) return;
    PathCache& path = turn.scene.links(turn.handle).path;
    std::optional<Cell> next = turn.cold_state().path_to == goal ? next_on_path(turn, path) : std::nullopt;
    if (!next) {
        next = start_path(turn, path, goal);
        if (!next) return;
        ColdState& cold_state = turn.edit_cold_state();
        cold_state.path_from = turn.self.cell;
        cold_state.path_to = goal;
    }
    take_step(turn, *next, pace);
}

Tick end_of_pause(Turn& turn) {
    const Tick arrived = std::max(turn.self.step_ready, turn.now + one_tick);
    const Period& pause = turn.own("stand_ms", turn.stats.stand);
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
