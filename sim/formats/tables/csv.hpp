#pragma once

#include "settings/diagnostics.hpp"

#include <string>
#include <vector>

namespace npcsim {

/// A stretch of a table's text.
struct TextSpan {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

struct CsvRow {
    std::uint32_t line = 0;
    std::vector<std::string> cells; // as written, less their quotes and any empty cells at the end
    std::vector<TextSpan> spans{};  // of every cell, with its quotes; a workbook has none
    /// Why a workbook's cell has no usable value. That only matters if its column is read.
    std::vector<std::pair<std::size_t, std::string>> faults{};
};

struct Csv {
    char delimiter = ',';
    std::vector<CsvRow> rows; // without the empty ones
};

/// Reads verbatim text whose cells are parted by commas, semicolons or tabs: whichever makes a row with most cells
/// that pass `is_header`. Throws InputError.
Csv parse_csv(std::string_view text, const Origin& origin, const std::function<bool(std::string_view)>& is_header);

/// One cell, in quotes if it needs or `wants_quotes` them, and guarded as `csv_line` says.
std::string csv_cell(std::string_view text, bool wants_quotes = false);

/// One row with its line end. Text that a spreadsheet would run as a formula gets a ' in front.
std::string csv_line(const std::vector<std::string>& cells);

/// A cell's text, without the ' that `csv_line` put in front.
std::string_view unguarded(std::string_view cell);

/// `text` less every `mark` in it.
std::string without_any(std::string_view text, std::string_view mark);

/// A whole number as spreadsheets show it ("1,200", "50.0", "50,0") in plain form; other text as it is.
/// Throws InputError where a mark could be either a decimal point or a thousands separator.
std::string plain_number(std::string_view cell, char delimiter);

} // namespace npcsim
