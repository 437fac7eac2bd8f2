#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Makes a skill's intents, now that any warm-up is over. A target that is no longer there is missed.
void release(Scene& scene, SkillCast cast);

void apply_warmup(Scene& scene, const SkillCast& cast);

/// Whether an aid would do this ally any good.
bool would_help(const Scene& scene, const Skill& skill, ActorHandle ally);

/// Of its allies within `radius` that the skill would help, the one with the least share of its hit points, and
/// then the lowest id. Or `no_actor`.
ActorHandle weakest_ally(const Scene& scene, ActorHandle user, const Skill& skill, int radius);

} // namespace npcsim
