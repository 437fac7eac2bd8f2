#pragma once

#include "formats/io/files.hpp"
#include "settings/schema/settings.hpp"

#include <functional>

namespace npcsim {

/// Reads the file that a setting names. Returns its bytes, and an origin for errors in them.
using NamedFileReader = std::function<std::pair<std::string, Origin>(const std::string& name, const Origin& named_at)>;

/// Puts the text of every Lua file that the settings name into a row of `[script]`, so that a recording carries the
/// text. A file that another table names directly gets a row, which is named by the file's path from `folder`.
void embed_scripts(Settings& settings, const Path& folder, const NamedFileReader& read);

} // namespace npcsim
