#pragma once

#include "settings/link/scenario.hpp"

namespace npcsim {

/// A line of TOML with `text` as its comment. A line end or a control character in the text is spelled out.
std::string toml_comment(std::string_view text);

/// The file name to write for each map's label.
using MapNames = std::map<std::string, std::string>;

/// Writes TOML for the values in which `settings` differs from `base`. If `base` has only the built-in settings, the
/// result is a whole scenario; if `base` is a scenario, the result is a tuning. Returns nothing if that would need a
/// row removed or a key unset, which a tuning cannot do.
std::optional<std::string> to_toml(const Settings& settings, const Settings& base, const MapNames& maps);

} // namespace npcsim
