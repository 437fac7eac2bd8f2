#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Applies what an NPC's return means for its summons, its cooldowns and its script, in the tick that the return
/// begins.
void apply_return(Scene& scene, ActorHandle handle);

} // namespace npcsim
