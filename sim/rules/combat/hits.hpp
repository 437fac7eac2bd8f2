#pragma once

// Rolls attacks, in the first half of a tick, against the world as it stood when the tick began.

#include "world/scene.hpp"

namespace npcsim {

/// Rolls one attack on one victim.
void hit_target(Scene& scene, ActorHandle attacker, ActorHandle victim, const Skill& skill);

/// Rolls an attack on each valid enemy within the skill's radius of `centre`. Returns whether any attack hits.
bool hit_around(Scene& scene, ActorHandle attacker, Cell centre, const Skill& skill);

/// Rolls an attack on each enemy in an area, with the caster's stats and the area's own dice.
void hit_from_area(Scene& scene, ActorHandle area, ActorHandle caster);

/// The damage that the built-in formulas give for the mean roll.
std::int64_t typical_damage(const Scene& scene, ActorHandle attacker, ActorHandle victim, const Skill& skill);

} // namespace npcsim
