#pragma once

#include "ai/engagement.hpp"

namespace npcsim {

/// The daze in which every life starts.
struct Idle : AlertPart {
    static constexpr State state = State::idle;
    static constexpr FailureRun dazed_ticks{10, 101};

    static Exit check(Turn& turn) {
        if (turn.has_enemy()) return {State::wander, Reason::has_enemy};
        const Period& daze = turn.own("idle_ms", turn.npc().idle);
        if (!daze) return {State::wander, Reason::awake};
        if (!turn.self.due) {
            Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::daze, turn.details().lives);
            const Ticks longer{turn.trace.die("extra ticks of daze", rolls.failures(dazed_ticks))};
            turn.self.due = turn.self.since + daze.ticks + longer;
        }
        return turn.reached(turn.self.due) ? Exit{State::wander, Reason::awake} : Exit{};
    }
};

} // namespace npcsim
