#pragma once

#include "ai/npc/engagement.hpp"

namespace npcsim {

/// The state in which an NPC starts each life, and waits for `idle_ms`.
struct Idle : AlertState {
    static constexpr State state = State::idle;
    static constexpr FailureRun extra_idle_ticks{10, 101};

    static Exit check(Turn& turn) {
        if (turn.has_enemy()) return {State::wander, Reason::has_enemy};
        const Period& spawn_idle = turn.own("idle_ms", turn.stats.idle);
        if (!spawn_idle) return {State::wander, Reason::awake};
        if (!turn.self.due) {
            Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::spawn_idle, turn.cold_state().lives);
            const Ticks longer{turn.trace.die("extra ticks of daze", rolls.failures(extra_idle_ticks))};
            turn.self.due = turn.self.since + spawn_idle.ticks + longer;
        }
        return turn.reached(turn.self.due) ? Exit{State::wander, Reason::awake} : Exit{};
    }
};

} // namespace npcsim
