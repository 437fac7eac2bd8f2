#pragma once

#include "ai/npc/engagement.hpp"
#include "ai/npc/leash.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// The state that designers know as "roam". The NPC walks to a random cell, looks around, and stands until `due`.
struct NpcRoam : PeaceState {
    static constexpr State state = State::npc_roam;

    static void enter(Turn& turn, Reason) { turn.self.due = turn.now; }

    static void act(Turn& turn) {
        const int radius = turn.own("wander_radius", turn.stats.wander_radius);
        if (radius == 0 || !turn.own("walk_ms", turn.stats.walk) || !turn.reached(turn.self.due)) return;
        Rolls rolls = turn.rolls(Purpose::roam);
        if (turn.self.due) {
            const std::optional<Cell> goal =
                turn.scene.grid.random_reachable(turn.self.cell, turn.self.home, radius, roam_bounds(turn), rolls);
            turn.self.due = goal ? Tick{} : never;
            turn.edit_cold_state().aim = goal.value_or(turn.self.cell);
        } else if (turn.self.cell == turn.cold_state().aim) {
            turn.self.facing = static_cast<Direction>(rolls.index(direction_count));
            turn.self.due = end_of_pause(turn);
        }
        step_towards(turn, turn.cold_state().aim, turn.stats.walk);
    }
};

} // namespace npcsim
