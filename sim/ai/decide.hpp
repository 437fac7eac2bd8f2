#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Runs one actor's turn in the first half of a tick. Returns when the actor next needs a visit if nothing wakes it.
Tick decide(Scene& scene, ActorHandle handle);

/// Delivers this tick's notices to the actors' AIs.
void deliver_notices(Scene& scene);

} // namespace npcsim
