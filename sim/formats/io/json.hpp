#pragma once

#include "settings/value.hpp"

namespace npcsim {

/// Writes JSON on one line, with each object's members in their stored order.
std::string to_json(const Value& value);

/// Throws InputError.
Value parse_json(std::string_view text);

} // namespace npcsim
