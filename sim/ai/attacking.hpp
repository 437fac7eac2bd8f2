#pragma once

#include "ai/turn.hpp"

namespace npcsim {

/// Whether it has an attack or an aid, and the timer is ready. The timer survives every change of state, so
/// stepping out of range and back earns no free blow.
inline bool attack_is_ready(Turn& turn) {
    return (turn.stats.attack_max > 0 || turn.role.has_support_skill) && turn.reached(turn.self.attack_ready);
}

bool skill_is_ready(Turn& turn, const Skill& skill);

/// Whom an aid should go to now, or `no_actor` if it would do no good.
ActorHandle support_target(const Turn& turn, const Skill& skill);

/// Whether a skill would do any good, range and cooldown apart. `victim` may be `no_actor`.
bool has_use(const Turn& turn, const Skill& skill, ActorHandle victim);

/// One of its skills that `usable` takes, by the die of its next attack. Null if there is none.
const Skill* pick_skill(const Turn& turn, auto&& usable) {
    const std::vector<const Skill*>& skills = turn.role.skills;
    const std::int64_t choices = std::count_if(skills.begin(), skills.end(), usable);
    if (choices == 0) return nullptr;
    Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::skill, turn.cold_state().attack_number());
    std::int64_t die = turn.trace.die("skill", rolls.below(choices));
    return *std::find_if(skills.begin(), skills.end(), [&](const Skill* skill) { return usable(skill) && die-- == 0; });
}

/// One of its skills that are ready, have a use and reach the victim, if there is one. Null if there is none.
const Skill* random_skill(Turn& turn, ActorHandle victim);

/// Starts the attack timer and the skill's cooldown, and numbers the attack for its dice.
void begin_attack(Turn& turn, const Skill& skill);

/// Starts a skill's warm-up, or else releases it.
void launch(Turn& turn, const Skill& skill, Cell cell, ActorHandle target);

/// Faces `cell` and uses a skill there: on all in its radius, or else on `target` if there is one.
void use_skill(Turn& turn, const Skill& skill, Cell cell, ActorHandle target);

/// Uses a skill on a victim, or if it is an aid, on whoever needs it.
void use_on(Turn& turn, const Skill& skill, ActorHandle victim);

/// When its timer is ready: a random skill, or a plain blow.
void attack(Turn& turn, ActorHandle victim);

} // namespace npcsim
