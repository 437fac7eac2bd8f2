#pragma once

// A scenario's own Lua functions `hit` and `damage`. The combat rules call them, and script/hooks.cpp defines them, so
// that the rules need not know Lua.

#include "rules/formulas/context.hpp"

namespace npcsim {

/// These call the scenario's own functions, which must exist. Damage of 0 is a miss.
bool script_hit(const FormulaContext& context, const Impact& hit, Rolls rolls);
std::int64_t script_damage(const FormulaContext& context, const Impact& hit, std::int64_t roll, Rolls rolls);

} // namespace npcsim
