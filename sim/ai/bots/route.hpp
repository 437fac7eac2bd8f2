#pragma once

#include "ai/bots/chores.hpp"
#include "ai/bots/habits.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// Goes round its waypoints from the first, and at each visits the nearest service NPC. It fights back.
struct Route {
    static constexpr Behavior behavior = Behavior::route;
    static constexpr int visiting_radius = 3;

    static void play(Turn& turn) {
        if (keep_fighting(turn) || fight_back(turn) || run_errand(turn)) return;
        const Spawn& group = *turn.details().spawn;
        if (group.waypoints.empty() || group.scene != turn.scene.plan.index) return take_up(turn, State::stand);
        if (turn.extras().routine.waypoint == 0) turn.edit_extras().routine.waypoint = 1;
        if (walk_to_waypoint(turn)) return take_up(turn, State::route);
        // With nowhere else to go, it visits only as it arrives.
        const bool goes_on = turn_to_next_waypoint(turn);
        if (goes_on || turn.self.state == State::route)
            turn.edit_extras().routine.errand = nearest_peaceful(turn, NpcKind::service, visiting_radius);
        if (!run_errand(turn)) take_up(turn, State::stand);
    }
};

} // namespace npcsim
