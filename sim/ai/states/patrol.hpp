#pragma once

#include "ai/engagement.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// Goes to the nearest of its waypoints, and then round them in order, standing at each until `due`.
struct Patrol : PeacePart {
    static constexpr State state = State::patrol;

    static void act(Turn& turn) {
        const std::vector<Cell>& waypoints = turn.details().spawn->waypoints;
        if (waypoints.empty() || !turn.own("walk_ms", turn.stats.walk) || !turn.reached(turn.self.due)) return;
        if (turn.extras().routine.waypoint == 0)
            turn.edit_extras().routine.waypoint = nearest(waypoints, turn.self.cell);
        if (!walk_to_waypoint(turn) && turn_to_next_waypoint(turn)) turn.self.due = end_of_pause(turn);
    }

private:
    /// Its number, from 1.
    static std::uint32_t nearest(const std::vector<Cell>& waypoints, Cell here) {
        const auto is_nearer = [&](Cell a, Cell b) { return squared_distance(here, a) < squared_distance(here, b); };
        const auto found = std::min_element(waypoints.begin(), waypoints.end(), is_nearer);
        return static_cast<std::uint32_t>(found - waypoints.begin()) + 1;
    }
};

} // namespace npcsim
