#pragma once

#include "settings/link/scenario.hpp"

namespace npcsim {

/// The file name to write for each map's label.
using MapNames = std::map<std::string, std::string>;

/// Writes TOML for the values in which `settings` differs from `base`. If `base` has only the built-in settings, the
/// result is a whole scenario; if `base` is a scenario, the result is a tuning. Returns nothing if that would need a
/// row removed or a key unset, which a tuning cannot do.
std::optional<std::string> to_toml(const Settings& settings, const Settings& base, const MapNames& maps);

} // namespace npcsim
