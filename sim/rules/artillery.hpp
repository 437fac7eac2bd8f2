#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Where a gun's shell lands. It halves the range again and again, each time into a quadrant chosen in
/// proportion to the enemies there: it favours crowds without being predictable.
Cell aim(const Scene& scene, const Actor& gun, int range, Rolls& rolls);

} // namespace npcsim
