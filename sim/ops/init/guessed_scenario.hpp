#pragma once

#include "ops/init/table_guess.hpp"

namespace npcsim::ops {

/// Writes a commented scenario that reads the tables, with enough of a world round them for a first run. Its paths are
/// relative to `folder`. At least one table of NPC types must be in use.
std::string guessed_scenario(const std::vector<TableGuess>& guesses, const Path& folder);

} // namespace npcsim::ops
