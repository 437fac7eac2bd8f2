#pragma once

#include "ai/engagement.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// Runs from its nearest enemy for a while, once per fight.
struct Flee : StatePart {
    static constexpr State state = State::flee;

    /// A blow has landed. The state that it is in will see the wish at its next check.
    static void hear_hurt(Scene& scene, Slot slot) {
        const Actor& self = scene.actor(slot);
        const Trace trace = scene.trace(self);
        const std::int64_t percent = trace.setting(self.role->npc->key, "flee_percent", self.role->npc->flee_percent);
        if (std::int64_t{self.hp} * 100 >= self.stats().hp * percent || scene.details(slot).has_fled) return;
        if (trace.setting(self.role->ai->key, "flees", self.role->ai->flees))
            scene.edit_details(slot).wants_to_flee = true;
    }

    static void enter(Turn& turn, Reason) {
        Details& details = turn.edit_details();
        details.wants_to_flee = false;
        details.has_fled = true;
        turn.trace.setting(turn.ai().key, "flee_ms", turn.ai().flee.ms);
        turn.self.due = turn.now + turn.ai().flee.ticks;
    }

    static Exit check(Turn& turn) {
        if (pursuer(turn) == no_slot) return {State::go_home, Reason::no_enemy};
        if (too_far_from_home(turn)) return {State::go_home, Reason::leashed};
        if (turn.reached(turn.self.due)) return fight_on(turn, Reason::flee_over);
        if (turn.reached(turn.self.step_ready) && way_out(turn) == turn.self.cell)
            return fight_on(turn, Reason::cornered);
        return {};
    }

    static void act(Turn& turn) {
        if (!turn.reached(turn.self.step_ready)) return;
        const Cell cell = way_out(turn);
        if (cell == turn.self.cell) return;
        turn.self.step_ready = turn.after(turn.stats.run.ticks);
        step_to(turn, cell);
    }

private:
    static Slot pursuer(const Turn& turn) {
        return nearest_hated(turn, [&](const Actor& enemy) { return is_valid_enemy(turn.self, enemy); });
    }

    /// The neighbour furthest from its pursuer, or its own cell if none is further.
    static Cell way_out(const Turn& turn) {
        const Cell here = turn.self.cell;
        const Slot enemy = pursuer(turn);
        if (enemy == no_slot || !turn.own("run_ms", turn.stats.run)) return here;
        const Cell danger = turn.scene.actor(enemy).cell;
        Cell best = here;
        for (const Cell step : steps) {
            const bool further = squared_distance(danger, here + step) > squared_distance(danger, best);
            if (further && turn.scene.grid.can_step(here, here + step)) best = here + step;
        }
        return best;
    }

    static Exit fight_on(Turn& turn, Reason reason) {
        // The give_up_ms clock stood still while it ran.
        if (const Tick deadline = turn.details().give_up_at)
            turn.edit_details().give_up_at = deadline + (turn.now - turn.self.since);
        const Exit next = carry_on_fight(turn);
        return next.to == State::go_home ? next : Exit{next.to, reason};
    }
};

} // namespace npcsim
