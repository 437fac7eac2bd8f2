#pragma once

#include "settings/link/scenario.hpp"

namespace npcsim {

/// A file's name for each map's label.
using MapNames = std::map<std::string, std::string>;

/// TOML for the values in which `settings` differs from `base`: with the built-in settings a whole scenario, and with
/// a scenario's a tuning. Nothing if a tuning cannot say it, as it cannot remove a row or unset a key.
std::optional<std::string> to_toml(const Settings& settings, const Settings& base, const MapNames& maps);

} // namespace npcsim
