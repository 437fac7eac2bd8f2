#pragma once

// How NPCs and players pick a skill and start an attack.

#include "ai/turn.hpp"

namespace npcsim {

/// Whether the actor has an attack or a support skill, and its attack timer is ready. The timer survives every change
/// of state, so stepping out of range and back earns no free attack.
inline bool attack_is_ready(Turn& turn) {
    return (turn.stats.attack_max > 0 || turn.role.has_support_skill) && turn.reached(turn.self.attack_ready);
}

bool skill_is_ready(Turn& turn, const Skill& skill);

/// Whether a skill would do any good, ignoring range and cooldown. `victim` may be `no_actor`.
bool is_useful(Turn& turn, const Skill& skill, ActorHandle victim);

/// A random one of the actor's skills for which `usable` is true, or null. The die is that of the actor's next attack.
const Skill* pick_skill(const Turn& turn, auto&& usable) {
    const std::vector<const Skill*>& skills = turn.role.skills;
    const std::int64_t choices = std::count_if(skills.begin(), skills.end(), usable);
    if (choices == 0) return nullptr;
    Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::skill, turn.cold_state().attack_number());
    std::int64_t die = turn.trace.die("skill", rolls.below(choices));
    return *std::find_if(skills.begin(), skills.end(), [&](const Skill* skill) { return usable(skill) && die-- == 0; });
}

/// A random one of the actor's skills that are ready and useful and reach the victim, if there is a victim. Null if no
/// skill qualifies.
const Skill* random_skill(Turn& turn, ActorHandle victim);

/// Starts the attack timer and the skill's cooldown, and numbers the attack for its dice.
void begin_attack(Turn& turn, const Skill& skill);

/// Starts a skill's warm-up, or releases the skill at once if it has none.
void launch(Turn& turn, const Skill& skill, Cell cell, ActorHandle target, bool ordered = false);

/// Faces `cell` and uses a skill there: on everybody in its radius, or else on `target` if there is one.
void use_skill(Turn& turn, const Skill& skill, Cell cell, ActorHandle target);

/// Uses a skill on a victim. A support skill goes to the ally that needs it instead.
void use_on(Turn& turn, const Skill& skill, ActorHandle victim);

/// If the attack timer is ready, uses a random skill or else the basic attack.
void attack(Turn& turn, ActorHandle victim);

} // namespace npcsim
