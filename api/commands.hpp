#pragma once

#include "content/command.hpp"
#include "npcsim/npcsim.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// Throws InputError for what a scenario could not even spell.
CommandEntry entry_of(const api::Command& command);

/// With the keys of `[[command]]`.
Value command_tree(const api::Command& command);
/// Throws InputError.
api::Command command_from(const Value& tree);

} // namespace npcsim
