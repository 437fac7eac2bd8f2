#pragma once

// The clocks that measure an NPC's own effort: `give_up_ms`, `pursue_ms` and `flee_ms`.
//
// They stand still while the NPC is stunned, warming up, deferred by the AI budget, or rooted when it needs to move.
// State holds deadlines and not countdowns, so a pause only records when it began, and its end moves the deadlines.

#include "ai/turn.hpp"

namespace npcsim {

/// The tick from which to set an effort clock.
inline Tick effort_time(const Turn& turn) {
    return turn.self.optional_state == 0 ? turn.now : turn.optional_state().tactics.effort_time(turn.now);
}

/// Like `Turn::reached`, for an effort clock. Whatever ends a pause also wakes the NPC.
inline bool effort_reached(Turn& turn, Tick deadline) {
    const Tick time = effort_time(turn);
    return time == turn.now ? turn.reached(deadline) : deadline <= time;
}

/// Pauses or resumes the NPC's clocks, according to whether it can act now.
void update_effort_pause(Turn& turn);

/// Ends any pause. Call this before a change of state, because the state decides which clocks are running.
void resume_effort(Turn& turn);

} // namespace npcsim
