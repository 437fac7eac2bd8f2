#pragma once

// Lua functions whose results depend only on a table's contents, and not on its addresses in memory. Keys come in this
// order: numbers, strings by their bytes, false, true. Other keys have no order, and are an error.

#include "script/sandbox.hpp"

namespace npcsim {

/// (table) -> a sorted list of the table's keys.
int sorted_keys(lua_State* lua);

/// Lua's `next`, in sorted order.
int next_in_order(lua_State* lua);

/// (..., value) -> Lua's `#value`.
int length_of_last(lua_State* lua);

} // namespace npcsim
