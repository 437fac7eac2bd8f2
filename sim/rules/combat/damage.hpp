#pragma once

// Applies damage and healing, in the second half of a tick.

#include "world/scene.hpp"

namespace npcsim {

void apply_recovery(Scene& scene, const Recovery& recovery);

/// Heals an ally or gives it a status. Half of the amount healed becomes hate for the healer, shared among the NPCs
/// that hate the ally.
void apply_support_cast(Scene& scene, const SupportCast& support);

/// Restores a returning NPC to full HP and erases the fight. Its attackers drop it and put it on their ignore lists.
void apply_evade_reset(Scene& scene, ActorHandle handle);

/// Applies every hit of the tick. Victims die only after all hits are applied.
void apply_hits(Scene& scene);

} // namespace npcsim
