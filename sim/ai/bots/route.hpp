#pragma once

#include "ai/bots/between_fights.hpp"
#include "ai/bots/fighting.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// A bot that walks round its waypoints from the first, and visits the nearest service NPC at each. It fights back.
struct Route {
    static constexpr Behavior behavior = Behavior::route;
    static constexpr int visiting_radius = 3;

    static void play(Turn& turn) {
        if (keep_fighting(turn) || fight_back(turn) || run_interaction(turn)) return;
        const Spawn& group = *turn.cold_state().spawn;
        if (group.waypoints.empty() || group.scene != turn.scene.plan.index) return set_activity(turn, State::stand);
        if (turn.optional_state().ai_memory.waypoint == 0) turn.edit_optional_state().ai_memory.waypoint = 1;
        if (walk_to_waypoint(turn)) return set_activity(turn, State::route);
        // A bot with no other waypoint to go to visits only once, as it arrives.
        const bool goes_on = turn_to_next_waypoint(turn);
        if (goes_on || turn.self.state == State::route)
            turn.edit_optional_state().ai_memory.interaction =
                nearest_noncombatant(turn, NpcKind::service, visiting_radius);
        if (!run_interaction(turn)) set_activity(turn, State::stand);
    }
};

} // namespace npcsim
