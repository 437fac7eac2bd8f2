#pragma once

// A bare world is an NPC dictionary and a refresh-point file without a scenario. These functions generate the missing
// scenario, so that the two files give a fight by themselves.

#include "formats/loader.hpp"

namespace npcsim {

/// Returns the settings that name the bare world's files.
Value bare_scenario(const BareWorld& world);

/// Returns the settings that depend on what the files hold: a field that fits the refresh points, and hunters that
/// match the monsters. Adds a sentence to `notes` for each thing that the user did not ask for.
Value generated_settings(const BareWorld& world, const Settings& settings, std::vector<std::string>& notes);

} // namespace npcsim
