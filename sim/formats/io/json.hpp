#pragma once

#include "settings/value.hpp"

namespace npcsim {

/// On one line, with members in their order.
std::string to_json(const Value& value);

/// Throws InputError.
Value parse_json(std::string_view text);

} // namespace npcsim
