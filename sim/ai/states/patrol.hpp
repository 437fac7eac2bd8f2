#pragma once

#include "ai/npc/engagement.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// The NPC walks to its nearest waypoint, and then round all waypoints in order. It stands at each until `due`.
struct Patrol : PeaceState {
    static constexpr State state = State::patrol;

    static void act(Turn& turn) {
        const Spawn& spawn = *turn.cold_state().spawn;
        const std::vector<Cell>& waypoints = spawn.waypoints;
        // A pet that has travelled has left its waypoints behind.
        if (waypoints.empty() || spawn.scene != turn.scene.plan.index || !turn.own("walk_ms", turn.stats.walk) ||
            !turn.reached(turn.self.due))
            return;
        if (turn.optional_state().ai_memory.waypoint == 0)
            turn.edit_optional_state().ai_memory.waypoint = nearest(waypoints, turn.self.cell);
        if (!walk_to_waypoint(turn) && turn_to_next_waypoint(turn)) turn.self.due = end_of_pause(turn);
    }

private:
    /// The number of the nearest waypoint, counting from 1.
    static std::uint32_t nearest(const std::vector<Cell>& waypoints, Cell here) {
        const auto is_nearer = [&](Cell a, Cell b) { return squared_distance(here, a) < squared_distance(here, b); };
        const auto found = std::min_element(waypoints.begin(), waypoints.end(), is_nearer);
        return static_cast<std::uint32_t>(found - waypoints.begin()) + 1;
    }
};

} // namespace npcsim
