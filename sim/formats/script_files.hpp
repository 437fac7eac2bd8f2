#pragma once

#include "formats/io/files.hpp"
#include "settings/schema/settings.hpp"

#include <functional>

namespace npcsim {

/// Reads the file that a setting names, and says where it was.
using NamedFileReader = std::function<std::pair<std::string, Origin>(const std::string& name, const Origin& named_at)>;

/// Puts the text of every Lua file that the settings name into a row of `[script]`, so that a recording carries
/// it. A file that is named directly gets a row named by its path from `folder`.
void embed_scripts(Settings& settings, const Path& folder, const NamedFileReader& read);

} // namespace npcsim
