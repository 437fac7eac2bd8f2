#pragma once

// Makes text from files safe to print on a terminal.

#include <string>
#include <string_view>
#include <vector>

namespace npcsim {

/// Splits text into lines, without their line ends. The last line need not have one.
std::vector<std::string_view> split_lines(std::string_view text);

/// Escapes every character that a terminal would obey, and every byte that is not UTF-8.
std::string printable(std::string_view text);
/// As `printable`, for JSON text. JSON escapes ASCII's control characters itself, but not the others.
std::string printable_json(std::string_view json);
/// The text's width in a terminal's cells. A Chinese character takes two.
std::size_t width_of(std::string_view text);

} // namespace npcsim
