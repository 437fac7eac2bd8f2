#pragma once

// The way in to scripts. Whatever goes wrong in one throws InputError, with its name and line.

#include "world/scene.hpp"

namespace npcsim {

/// What a script turns out to hold when it is loaded.
struct ScriptInfo {
    std::vector<std::string> functions; // the global ones that it defines
    std::vector<std::string> literals;  // its strings in quotes
};

ScriptInfo inspect_script(const Script& script);

/// Makes the calls that are due, by NPC and then in the order in which they came up.
void run_script_calls(Scene& scene);

} // namespace npcsim
