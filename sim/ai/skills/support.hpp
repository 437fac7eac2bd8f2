#pragma once

// Whom a support skill would help. Each function watches what it reads, so the caster is woken when the answer changes.

#include "ai/turn.hpp"

namespace npcsim {

/// Orders actors by their share of hit points, and then by id.
inline bool is_weaker(const Actor& a, const Actor& b) {
    return std::pair(std::int64_t{a.hp} * b.stats().hp, a.id) < std::pair(std::int64_t{b.hp} * a.stats().hp, b.id);
}

/// Whether a heal or a status would do this ally any good. Any other support skill is taken to.
bool would_help(Turn& turn, const Skill& skill, ActorHandle ally);

/// The weakest of the actor's allies within `radius` that the skill would help, or `no_actor`.
ActorHandle weakest_ally(Turn& turn, const Skill& skill, int radius);

/// Whether the actor may summon any more NPCs with this skill.
bool can_summon(Turn& turn, const Skill& skill);

/// The ally that a support skill should go to now, or `no_actor` if the skill would help nobody.
ActorHandle support_target(Turn& turn, const Skill& skill);

/// What a skill heals, with every die at its mean.
Real typical_heal(Turn& turn, const Skill& skill);

} // namespace npcsim
