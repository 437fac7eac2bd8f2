#pragma once

// Makes a scenario round a dictionary and a refresh-point file, so that they give a fight by themselves.

#include "formats/loader.hpp"

namespace npcsim {

/// The settings that name the files.
Value bare_scenario(const BareWorld& world);

/// The settings that depend on what the files hold: a field to fit the points, and hunters to match the
/// monsters. Adds a sentence to `notes` for each thing that the user did not ask for.
Value generated_settings(const BareWorld& world, const Settings& settings, std::vector<std::string>& notes);

} // namespace npcsim
