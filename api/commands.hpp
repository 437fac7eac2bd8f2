#pragma once

// Converts the API's commands to the simulator's, and to and from the JSON of a saved world.

#include "content/command.hpp"
#include "npcsim/npcsim.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// Throws InputError for a command that a scenario could not express, such as one with a cell beyond every map.
CommandEntry entry_of(const api::Command& command);

/// The command as an object with the keys of `[[command]]`.
Value command_tree(const api::Command& command);
/// Throws InputError.
api::Command command_from(const Value& tree);

} // namespace npcsim
