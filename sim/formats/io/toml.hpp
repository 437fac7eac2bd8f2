#pragma once

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// A TOML document as a tree whose values know their lines. Throws InputError.
Value parse_toml(std::string_view text, const Origin& origin);

/// The tree that `KEY=VALUE`, `KEY*=FACTOR`, `KEY+=AMOUNT` or `KEY-=AMOUNT` stands for. Text needs no quotes.
Value parse_assignment(std::string_view text, const Origin& origin);

} // namespace npcsim
