#pragma once

// Applies damage and healing, in the second half of a tick.

#include "world/scene.hpp"

namespace npcsim {

void apply_recovery(Scene& scene, const Recovery& recovery);
void apply_heal(Scene& scene, const Impact& heal);
/// Applies a hit or a miss. A victim that is left without hit points has yet to die.
void apply_damage(Scene& scene, const Impact& hit);

/// Starts a wounded actor's regeneration, unless it is running.
void start_regeneration(Scene& scene, ActorHandle handle);

/// Restores a returning NPC to full HP and erases the fight. Its attackers drop it and put it on their ignore lists.
void apply_evade_reset(Scene& scene, ActorHandle handle);

} // namespace npcsim
