#pragma once

#include "script/sandbox.hpp"

namespace npcsim {

/// Opens the part of Lua's standard library that can be made deterministic and bounded.
void open_library(lua_State* lua);

} // namespace npcsim
