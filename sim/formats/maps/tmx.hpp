#pragma once

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// A Tiled map in XML, as the tree that its JSON form has. Tiles stay text, with their `encoding`. Throws InputError.
Value parse_tmx(std::string_view text, const Origin& origin);

} // namespace npcsim
