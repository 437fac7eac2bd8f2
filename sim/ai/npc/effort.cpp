#include "ai/npc/effort.hpp"

#include "ai/upkeep.hpp"
#include "ai/walking.hpp"

namespace npcsim {

void update_effort_pause(Turn& turn) {
    const OptionalState& state = turn.optional_state();
    const bool has_clock = turn.cold_state().give_up_at || state.tactics.chase_began || turn.self.state == State::flee;
    const bool pauses = has_clock && (state.ai_memory.deferred || is_stunned_or_casting(turn.scene, turn.handle) ||
                                      (turn.self.state != State::attack && is_rooted(turn)));
    if (pauses == static_cast<bool>(state.tactics.paused_since)) return;
    if (pauses) turn.edit_optional_state().tactics.paused_since = turn.now;
    else resume_effort(turn);
}

void resume_effort(Turn& turn) {
    if (turn.self.optional_state == 0 || !turn.optional_state().tactics.paused_since) return;
    Tactics& tactics = turn.edit_optional_state().tactics;
    const Ticks pause = turn.now - std::exchange(tactics.paused_since, Tick{});
    if (tactics.chase_began) tactics.chase_began = tactics.chase_began + pause;
    // The end of a flight moves `give_up_at` by the whole flight, pauses included.
    if (turn.self.state == State::flee) turn.self.due = turn.self.due + pause;
    else if (const Tick deadline = turn.cold_state().give_up_at) turn.edit_cold_state().give_up_at = deadline + pause;
}

} // namespace npcsim
