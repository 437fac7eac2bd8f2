#pragma once

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// Parses a TOML document into a tree whose values know their line numbers. Throws InputError.
Value parse_toml(std::string_view text, const Origin& origin);

/// The tree that `KEY=VALUE`, `KEY*=FACTOR`, `KEY+=AMOUNT` or `KEY-=AMOUNT` stands for. Text needs no quotes.
Value parse_assignment(std::string_view text, const Origin& origin);

/// The position of the `=` that ends an assignment's key, or npos. One in a quoted part of the key does not count.
std::size_t find_equals_sign(std::string_view assignment);

/// Whether an assignment is `KEY=+VALUE` or `KEY=-VALUE`. Its tree is the same as that of `+=` or `-=`, but its sign
/// belongs to the value.
bool assigns_signed_value(std::string_view text);

} // namespace npcsim
