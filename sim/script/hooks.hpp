#pragma once

// The entry points to scripts. Any failure in a script throws InputError, with the script's name and line.

#include "world/scene.hpp"

namespace npcsim {

/// What loading a script reveals about it.
struct ScriptInfo {
    std::vector<std::string> functions; // the global functions that the script defines
    std::vector<std::string> literals;  // the script's string literals
};

ScriptInfo inspect_script(const Script& script);

/// Runs the queued script calls, by NPC id and then in the order in which they were queued.
void run_script_calls(Scene& scene);

} // namespace npcsim
