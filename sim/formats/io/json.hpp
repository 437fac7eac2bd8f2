#pragma once

#include "settings/value.hpp"

#include <functional>

namespace npcsim {

/// Writes JSON on one line, with each object's members in their stored order.
std::string to_json(const Value& value);

/// Throws InputError.
Value parse_json(std::string_view text);

/// As `parse_json`, but each element of a list that is the member `name` goes to `take`, and is left out of the tree.
/// A tree takes ten times the memory of its text, so this is how to read a long list.
Value parse_json(std::string_view text, std::string_view name, const std::function<void(const Value&)>& take);

} // namespace npcsim
