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
        if (turn.extras().routine.waypoint == 0) {
            const auto is_nearer = [&](Cell a, Cell b) {
                return squared_distance(turn.self.cell, a) < squared_distance(turn.self.cell, b);
            };
            turn.edit_extras().routine.waypoint =
                static_cast<std::uint32_t>(std::min_element(waypoints.begin(), waypoints.end(), is_nearer) -
                                           waypoints.begin()) +
                1;
        }
        if (!walk_to_waypoint(turn) && turn_to_next_waypoint(turn)) turn.self.due = end_of_pause(turn);
    }
};

} // namespace npcsim
