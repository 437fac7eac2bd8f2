#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Tests all of a scene's triggers against the same moment, and then does the actions of those that fire, in the
/// order of their names.
void run_triggers(Scene& scene);

} // namespace npcsim
