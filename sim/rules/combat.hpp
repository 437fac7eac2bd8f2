#pragma once

#include "world/scene.hpp"

namespace npcsim {

// The first half of a tick: blows are rolled against the world as it stood.

/// Rolls one blow at one victim.
void strike(Scene& scene, Slot attacker, Slot victim, const Skill& skill);

/// Rolls a blow at each valid enemy within the skill's radius of `centre`. Returns whether any hits.
bool blast(Scene& scene, Slot attacker, Cell centre, const Skill& skill);

// The second half.

void land_recovery(Scene& scene, const Recovery& recovery);

/// Lands every blow of the tick, and only then lets those die whom they killed.
void land_blows(Scene& scene);

} // namespace npcsim
