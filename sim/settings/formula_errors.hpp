#pragma once

#include "formula/tokens.hpp"

namespace npcsim {

/// Returns a message such as: npc.1.hp = "5 * levle": unknown name 'levle', at character 5. Did you mean 'level'?
std::string describe(const FormulaError& error);

} // namespace npcsim
