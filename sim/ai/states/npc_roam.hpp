#pragma once

#include "ai/npc/engagement.hpp"
#include "ai/npc/leash.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// The state that designers know as "roam". The NPC walks to a random cell, looks around, and stands until `due`.
/// With `peace = "stroll"` the cell is near where the NPC is, and the NPC then changes to "stand".
struct NpcRoam : PeaceState {
    static constexpr State state = State::npc_roam;

    static void enter(Turn& turn, Reason) { turn.self.due = turn.now; }

    static Exit check(Turn& turn) {
        if (const Exit fight = look_for_fight(turn)) return fight;
        const bool has_arrived = turn.self.due ? turn.self.due == never : turn.self.cell == turn.cold_state().aim;
        return has_arrived && turn.ai().peace == Peace::stroll ? Exit{State::npc_stand, Reason::next_step} : Exit{};
    }

    static void act(Turn& turn) {
        const int radius = turn.own("wander_radius", turn.stats.wander_radius);
        if (radius == 0 || !turn.own("walk_ms", turn.stats.walk) || !turn.reached(turn.self.due)) return;
        Rolls rolls = turn.rolls(Purpose::roam);
        if (turn.self.due) {
            const Cell centre = turn.ai().peace == Peace::stroll ? turn.self.cell : turn.self.home;
            const std::optional<Cell> goal =
                turn.scene.grid.random_reachable(turn.self.cell, centre, radius, roam_bounds(turn), rolls);
            turn.self.due = goal ? Tick{} : never;
            turn.edit_cold_state().aim = goal.value_or(turn.self.cell);
            if (turn.ai().peace == Peace::stroll && turn.cold_state().aim == turn.self.cell) turn.wake_next_tick();
        } else if (turn.self.cell == turn.cold_state().aim && turn.ai().peace != Peace::stroll) {
            turn.self.facing = static_cast<Direction>(rolls.index(direction_count));
            turn.self.due = end_of_pause(turn);
        }
        step_towards(turn, turn.cold_state().aim, turn.stats.walk);
    }
};

} // namespace npcsim
