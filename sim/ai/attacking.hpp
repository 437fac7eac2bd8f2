#pragma once

#include "ai/turn.hpp"

namespace npcsim {

/// Whether it has an attack and the timer is ready. The timer survives every change of state, so stepping
/// out of range and back earns no free blow.
inline bool attack_is_ready(Turn& turn) { return turn.stats.attack_max > 0 && turn.reached(turn.self.attack_ready); }

bool skill_is_ready(Turn& turn, const Skill& skill);

/// One of its skills that are ready and reach `cell`, at random. Null if there is none.
const Skill* random_skill(Turn& turn, Cell cell);

/// Starts the attack timer and the skill's cooldown, and numbers the attack for its dice.
void begin_attack(Turn& turn, const Skill& skill);

/// Faces `cell` and uses a skill there: on all in its radius, or else on `victim` if there is one.
void use_skill(Turn& turn, const Skill& skill, Cell cell, Slot victim);

/// When its timer is ready: a random skill, or a plain blow.
void attack(Turn& turn, Slot victim);

} // namespace npcsim
