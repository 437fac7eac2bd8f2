#pragma once

// Lua functions whose answers depend only on what a table holds, and not on where it lies in memory. Keys
// come in this order: numbers, strings by their bytes, false, true. Other keys have no order, and are an error.

#include "script/sandbox.hpp"

namespace npcsim {

/// (table) -> a list of its keys.
int sorted_keys(lua_State* lua);

/// Lua's `next`.
int next_in_order(lua_State* lua);

/// (..., value) -> Lua's `#value`.
int length_of_last(lua_State* lua);

} // namespace npcsim
