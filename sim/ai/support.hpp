#pragma once

// Whom a support skill would help. Each function watches what it reads, so the caster is woken when the answer changes.

#include "ai/turn.hpp"

namespace npcsim {

/// Among the actor's allies within `radius` that the skill would help, the one with the lowest share of its hit points,
/// or `no_actor`. A tie goes to the lowest id.
ActorHandle weakest_ally(Turn& turn, const Skill& skill, int radius);

/// Whether the actor may summon any more NPCs with this skill.
bool can_summon(const Turn& turn, const Skill& skill);

/// The ally that a support skill should go to now, or `no_actor` if the skill would help nobody.
ActorHandle support_target(Turn& turn, const Skill& skill);

} // namespace npcsim
