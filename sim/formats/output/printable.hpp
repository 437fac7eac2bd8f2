#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace npcsim {

/// Without their ends. The last needs none.
std::vector<std::string_view> split_lines(std::string_view text);

/// With escapes for whatever a terminal would obey.
std::string printable(std::string_view text);
/// The same for JSON, which lets the control characters above ASCII's stand.
std::string printable_json(std::string_view json);
/// In a terminal's cells, of which a Chinese character takes two.
std::size_t width_of(std::string_view text);

} // namespace npcsim
