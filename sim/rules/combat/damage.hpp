#pragma once

// The second half of a fight's tick: what blows and healing do.

#include "world/scene.hpp"

namespace npcsim {

void apply_recovery(Scene& scene, const Recovery& recovery);

/// Heals an ally or gives it a status. Those who hate the healed share half of the amount, as hate for the healer.
void apply_support_cast(Scene& scene, const SupportCast& support);

/// Makes a returning NPC whole, as if the fight had never been. Its attackers see that, and give up on it.
void apply_evade_reset(Scene& scene, ActorHandle handle);

/// Lands every blow of the tick, and only then lets those die whom they killed.
void apply_hits(Scene& scene);

} // namespace npcsim
