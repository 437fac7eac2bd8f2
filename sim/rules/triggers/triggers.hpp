#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Tests all of a scene's triggers against the same moment. Then applies the actions of those that fire, in the order
/// of the triggers' names.
void run_triggers(Scene& scene);

} // namespace npcsim
