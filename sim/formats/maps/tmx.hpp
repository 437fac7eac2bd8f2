#pragma once

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// Parses a map, a tileset or a template in Tiled's XML into the tree that its JSON form has. Tile data stays text,
/// with its `encoding` beside it. Throws InputError.
Value parse_tmx(std::string_view text, const Origin& origin);

} // namespace npcsim
