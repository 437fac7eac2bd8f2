#pragma once

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

namespace npcsim::importing {

/// Parses a YAML document into a tree whose scalars are text, and whose values know their lines. Throws InputError.
Value parse_yaml(const std::string& text, const Origin& origin);

} // namespace npcsim::importing
