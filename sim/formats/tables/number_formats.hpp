#pragma once

#include <cstdint>
#include <string_view>

namespace npcsim {

/// How a spreadsheet shows a number, where that changes what it means.
enum class NumberStyle : std::uint8_t { plain, percent, date };

/// Classifies a format code such as "0.0%".
NumberStyle style_of_code(std::string_view code);
/// Classifies one of the built-in formats, which a workbook names only by id.
NumberStyle style_of_built_in(int id);

} // namespace npcsim
