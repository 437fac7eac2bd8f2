#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Pushes, pulls or teleports an actor. This comes after the tick's steps.
void apply_displacement(Scene& scene, const Impact& impact);

} // namespace npcsim
