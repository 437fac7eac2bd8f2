#pragma once

// Lets formulas outside the engine, such as a target of `tune`, read settings.

#include "settings/schema/settings.hpp"

#include <optional>
#include <string>

namespace npcsim {

/// The number that a key such as "npc.7.level" has. A time is in milliseconds, and a flag is 0 or 1. Returns nothing
/// for an unknown key, a text, and a formula that reads more than settings.
std::optional<double> number_of_setting(const Settings& settings, const std::string& key);

/// Works out a formula whose names are settings. If `row` is given, such as "npc.7", its keys need no prefix. `asker`
/// names the formula in messages. Throws InputError.
double evaluate_over_settings(const std::string& asker, const std::string& text, const Settings& settings,
                              const std::string& row = "");

} // namespace npcsim
