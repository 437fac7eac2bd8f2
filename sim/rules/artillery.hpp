#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Picks the cell where a gun's shell lands. The range is halved repeatedly, each time into a quadrant that is chosen
/// in proportion to the enemies in it. Shells therefore favour crowds without being predictable.
Cell aim(const Scene& scene, const Actor& gun, int range, Rolls& rolls);

} // namespace npcsim
