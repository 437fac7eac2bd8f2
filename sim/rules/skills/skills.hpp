#pragma once

// What a skill does when it lands.

#include "world/scene.hpp"

namespace npcsim {

/// Queues a skill's intents, once any warm-up is over. A target that is no longer there is missed.
void release(Scene& scene, SkillCast cast);

} // namespace npcsim
