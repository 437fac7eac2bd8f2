#pragma once

// Whom a skill affects when it is released.

#include "rules/formulas/context.hpp"

namespace npcsim {

/// The context of the formulas of an actor's latest use of a skill.
inline FormulaContext context_of_use(Scene& scene, ActorHandle user, const Skill& skill, ActorHandle target) {
    return {.scene = scene,
            .self = user,
            .target = target,
            .skill = &skill,
            .dice = attack_dice(scene, user),
            .trace = scene.trace(scene.actor(user))};
}

/// Rolls a skill's effects, once any warm-up is over, or for one pulse of a channel. A target that is no longer there
/// is missed.
void release(Scene& scene, const SkillCast& cast, bool is_later_pulse = false);

/// Releases the skill of a `cast` effect, on the effect's receiver.
void release_for_effect(const FormulaContext& context, const Impact& impact);

/// Rolls one second of an area on each enemy in it, with the caster's stats and the area's own dice.
void pulse_area(Scene& scene, ActorHandle area, ActorHandle caster);

} // namespace npcsim
