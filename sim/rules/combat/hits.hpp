#pragma once

// The first half of a fight's tick: blows are rolled against the world as it stood.

#include "world/scene.hpp"

namespace npcsim {

/// Rolls one blow at one victim.
void hit_target(Scene& scene, ActorHandle attacker, ActorHandle victim, const Skill& skill);

/// Rolls a blow at each valid enemy within the skill's radius of `centre`. Returns whether any hits.
bool hit_around(Scene& scene, ActorHandle attacker, Cell centre, const Skill& skill);

/// Rolls a blow at each enemy in an area, with its caster's numbers and its own dice.
void hit_from_area(Scene& scene, ActorHandle area, ActorHandle caster);

/// What the built-in formulas make of the mean roll.
std::int64_t typical_damage(const Scene& scene, ActorHandle attacker, ActorHandle victim, const Skill& skill);

} // namespace npcsim
