#pragma once

// The files of this folder, which the build puts into the program.

#include <string_view>

namespace npcsim::embedded {

std::string_view ruleset_toml();
std::string_view duel_toml();
std::string_view players_csv();

} // namespace npcsim::embedded
