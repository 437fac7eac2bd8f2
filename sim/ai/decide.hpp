#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// One actor's part of the first half of a tick. Returns when it next needs a visit if nothing stirs it.
Tick decide(Scene& scene, ActorHandle handle);

/// Hands out the notices of this tick.
void deliver_notices(Scene& scene);

} // namespace npcsim
