#pragma once

// What comes before the machine or the bot, for a living actor that has `OptionalState`.

#include "ai/turn.hpp"

namespace npcsim {

/// Runs its statuses, cues its script, and lands or starts the casts that are due. Returns whether it is then
/// free to decide anything.
bool run_upkeep(Turn& turn);

/// What `run_upkeep` will say in this tick, the AI budget apart.
bool is_free_to_decide(const Scene& scene, ActorHandle handle);

} // namespace npcsim
