#pragma once

#include <cstdint>
#include <string_view>

namespace npcsim {

/// How a spreadsheet shows a number, where that changes what it means.
enum class Shown : std::uint8_t { plainly, as_percent, as_date };

/// Of a format such as "0.0%".
Shown shown_by_code(std::string_view code);
/// Of the formats that a workbook need not spell out.
Shown shown_by_built_in(int id);

} // namespace npcsim
