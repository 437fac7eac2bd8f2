#pragma once

// Reads and writes CSV text as spreadsheets do. sheet.hpp gives the columns their meaning.

#include "settings/diagnostics.hpp"

#include <string>
#include <vector>

namespace npcsim {

/// A range of bytes in a table's text.
struct TextSpan {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

struct CsvRow {
    std::uint32_t line = 0;
    std::vector<std::string> cells; // as written, without their quotes and without empty cells at the end
    std::vector<TextSpan> spans{};  // where each cell is, with its quotes; a workbook has no spans
    /// Each workbook cell that has no usable value, as its column and the reason. A fault is an error only if the
    /// column is read.
    std::vector<std::pair<std::size_t, std::string>> faults{};
    /// Which workbook cells hold a number, and not text that looks like one. It may be shorter than `cells`.
    std::vector<bool> numbers{};

    /// Returns a cell without the blanks round it, or "" if the row is shorter.
    [[nodiscard]] std::string_view at(std::size_t column) const;
    [[nodiscard]] bool is_number(std::size_t column) const { return column < numbers.size() && numbers[column]; }
    void mark_as_number(std::size_t column, bool holds_number = true);
    /// Copies a cell with its type and its fault. `source` may be this row.
    void copy_cell(const CsvRow& source, std::size_t from, std::size_t to);
};

struct Csv {
    char delimiter = ',';
    std::vector<CsvRow> rows; // empty rows are left out
};

/// Parses verbatim text whose cells are separated by commas, semicolons or tabs. The delimiter is the one that gives a
/// row with the most cells that pass `is_header`. Throws InputError.
Csv parse_csv(std::string_view text, const Origin& origin, const std::function<bool(std::string_view)>& is_header);

/// Formats one cell, in quotes if it needs them or `wants_quotes` is set. Formulas are guarded as in `csv_line`.
std::string csv_cell(std::string_view text, bool wants_quotes = false);

/// Formats one row with its line end. Text that a spreadsheet would run as a formula is guarded with a ' in front.
std::string csv_line(const std::vector<std::string>& cells);

/// A cell's text, without the ' that `csv_line` put in front.
std::string_view unguarded(std::string_view cell);

/// Returns `text` with every `mark` removed.
std::string without_any(std::string_view text, std::string_view mark);

/// Turns a whole number as spreadsheets show it ("1,200", "50.0", "+50,0") into plain digits. Other text is returned as
/// it is. Throws InputError if a mark could be either a decimal point or a thousands separator.
std::string plain_number(std::string_view cell, char delimiter);

/// Like `plain_number`, for a number that may have a fraction ("12.5", "12,5", "1,200.5").
std::string plain_decimal(std::string_view cell, char delimiter);

} // namespace npcsim
