#pragma once

// The way in to scripts. Whatever goes wrong in one throws InputError, with its name and line.

#include "world/scene.hpp"

namespace npcsim {

/// What a script turns out to hold when it is loaded.
struct ScriptSurvey {
    std::vector<std::string> functions; // the global ones that it defines
    std::vector<std::string> literals;  // its strings in quotes
};

ScriptSurvey survey_script(const Script& script);

/// Makes the calls that are due, by NPC and then in the order in which they came up.
void run_cues(Scene& scene);

/// The scenario's own formulas, which it must have. Damage of 0 is a miss.
bool formula_hit(Scene& scene, const Blow& blow, Rolls rolls);
std::int64_t formula_damage(Scene& scene, const Blow& blow, std::int64_t roll, Rolls rolls);

} // namespace npcsim
