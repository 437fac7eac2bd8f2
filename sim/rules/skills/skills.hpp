#pragma once

// What a skill does when it lands, and which allies a support skill would help.

#include "world/scene.hpp"

namespace npcsim {

/// Queues a skill's intents, once any warm-up is over. A target that is no longer there is missed.
void release(Scene& scene, SkillCast cast);

/// Whether a support skill would do this ally any good.
bool would_help(const Scene& scene, const Skill& skill, ActorHandle ally);

/// Among the caster's allies within `radius` that the skill would help, the one with the lowest share of its hit
/// points, or `no_actor`. A tie goes to the lowest id.
ActorHandle weakest_ally(const Scene& scene, ActorHandle user, const Skill& skill, int radius);

} // namespace npcsim
