#pragma once

// The second half of a fight's tick: what blows and healing do.

#include "world/scene.hpp"

namespace npcsim {

void land_recovery(Scene& scene, const Recovery& recovery);

/// Heals an ally or gives it a status. Those who hate the healed share half of the amount, as hate for the healer.
void land_aid(Scene& scene, const Aid& aid);

/// Makes a returning NPC whole, as if the fight had never been. Its attackers see that, and give up on it.
void land_renewal(Scene& scene, Slot slot);

/// Lands every blow of the tick, and only then lets those die whom they killed.
void land_blows(Scene& scene);

} // namespace npcsim
