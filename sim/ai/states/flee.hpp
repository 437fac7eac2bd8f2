#pragma once

#include "ai/npc/effort.hpp"
#include "ai/npc/engagement.hpp"
#include "ai/npc/leash.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "space/sight.hpp"

namespace npcsim {

/// The NPC runs from its nearest enemy for a while, at most once per fight.
struct Flee : AlertState {
    static constexpr State state = State::flee;

    static void enter(Turn& turn, Reason) {
        ColdState& cold_state = turn.edit_cold_state();
        cold_state.wants_to_flee = false;
        cold_state.has_fled = true;
        set_leash_anchor(turn);
        if (turn.optional_state().tactics.chase_began) turn.edit_optional_state().tactics.chase_began = {};
        turn.scene.queue_script_call({Hook::flee, turn.handle});
        turn.profile("flee_ms", turn.ai().flee.ms);
        turn.self.due = turn.now + turn.ai().flee.ticks;
    }

    static Exit check(Turn& turn) {
        if (pursuer(turn) == no_actor) return {State::go_home, Reason::no_enemy};
        if (is_at_end_of_leash(turn)) return {State::go_home, Reason::leashed};
        if (effort_reached(turn, turn.self.due)) return resume_fight(turn, Reason::flee_over);
        if (turn.reached(turn.self.step_ready) && escape_cell(turn) == turn.self.cell)
            return resume_fight(turn, Reason::cornered);
        return {};
    }

    static void act(Turn& turn) {
        if (!is_ready_to_step(turn)) return;
        const Cell cell = escape_cell(turn);
        if (cell != turn.self.cell) take_step(turn, cell, turn.stats.run);
    }

private:
    static ActorHandle pursuer(const Turn& turn) {
        return nearest_hated(turn, [&](const Actor& enemy) { return is_valid_enemy(turn.self, enemy); });
    }

    /// The neighbouring cell furthest from the pursuer, or the NPC's own cell if none is further.
    static Cell escape_cell(const Turn& turn) {
        const Cell here = turn.self.cell;
        const ActorHandle enemy = pursuer(turn);
        if (enemy == no_actor || !turn.own("run_ms", turn.stats.run)) return here;
        return step_away(turn.scene.grid, here, turn.scene.actor(enemy).cell);
    }

    static Exit resume_fight(Turn& turn, Reason reason) {
        if (turn.ai().fight == Fight::none) return {State::go_home, reason};
        resume_effort(turn);
        // The give_up_ms clock stood still while the NPC fled.
        if (const Tick deadline = turn.cold_state().give_up_at)
            turn.edit_cold_state().give_up_at = deadline + (turn.now - turn.self.since);
        const Exit next = continue_fight(turn);
        return next.to == State::go_home ? next : Exit{next.to, reason};
    }
};

} // namespace npcsim
