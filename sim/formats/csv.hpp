#pragma once

#include "settings/diagnostics.hpp"

#include <string>
#include <vector>

namespace npcsim {

struct CsvRow {
    std::uint32_t line = 0;
    std::vector<std::string> cells; // as written, less their quotes and any empty cells at the end
};

struct Csv {
    char delimiter = ',';
    std::vector<CsvRow> rows; // without the empty ones
};

/// Reads decoded text whose cells are parted by commas, semicolons or tabs. Throws InputError.
Csv parse_csv(std::string_view text, const Origin& origin);

/// One row with its line end. Text that a spreadsheet would run as a formula gets a ' in front.
std::string csv_line(const std::vector<std::string>& cells);

/// A cell's text, without the ' that `csv_line` put in front.
std::string_view unguarded(std::string_view cell);

/// A whole number as spreadsheets show it ("1,200", "50.0", "50,0") in plain form; other text as it is.
/// Throws InputError where a mark could be either a decimal point or a thousands separator.
std::string plain_number(std::string_view cell, char delimiter);

} // namespace npcsim
