#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Tests a scene's triggers against the same moment. Then applies the actions of those that fire, in the order of the
/// triggers' names. A trigger whose result cannot have changed is skipped, unless watches are off.
void run_triggers(Scene& scene);

} // namespace npcsim
