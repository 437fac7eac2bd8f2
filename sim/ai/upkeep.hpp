#pragma once

// Upkeep runs before the state machine or the bot, for a living actor that has `OptionalState`.

#include "ai/turn.hpp"

namespace npcsim {

/// Runs the actor's statuses, pools and charges, lands what is in flight, queues its script calls, and finishes or
/// starts the casts that are due. Returns whether the actor is then free to make a decision.
bool run_upkeep(Turn& turn);

bool is_stunned_or_casting(const Scene& scene, ActorHandle handle);

/// What `run_upkeep` will return in this tick, ignoring the AI budget.
bool is_free_to_decide(const Scene& scene, ActorHandle handle);

/// Asks for the end of each status whose `until` holds. This comes last in a visit, to see what the visit has changed.
void check_until(Turn& turn);

} // namespace npcsim
