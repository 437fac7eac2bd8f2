#pragma once

// A scenario's own hit and damage formulas. The combat rules call them, and script/hooks.cpp defines them, so that the
// rules need not know Lua.

#include "world/scene.hpp"

namespace npcsim {

/// These call the scenario's own formulas, which must exist. Damage of 0 is a miss.
bool formula_hit(Scene& scene, const Hit& hit, Rolls rolls);
std::int64_t formula_damage(Scene& scene, const Hit& hit, std::int64_t roll, Rolls rolls);

} // namespace npcsim
