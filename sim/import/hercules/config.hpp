#pragma once

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

namespace npcsim::importing {

/// Parses one of Hercules's .conf files into a tree whose scalars are text. The syntax is libconfig's, except that a
/// name may repeat within a group, which libconfig itself refuses. Throws InputError.
Value parse_config(std::string_view text, const Origin& origin);

} // namespace npcsim::importing
