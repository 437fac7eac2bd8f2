#pragma once

// A table whose columns are not yet known: what each is called, and what its cells hold.

#include "formats/tables/table_layout.hpp"

namespace npcsim::ops {

struct StudioColumn {
    std::size_t place = 0;
    std::string name;                // as `columns` and `ignore` must spell it
    std::vector<std::string> labels; // its header, and then the comments on it
    std::vector<std::string> cells;  // one for each row; a number is in plain digits
    /// The cells that are numbers, in rising order.
    std::vector<double> numbers;
    std::set<std::string> blanks; // words such as "null" that stand among its numbers
    std::string fault;            // why a cell has no usable value, if one has none
    bool is_numeric = false;
    bool has_percent_signs = false; // its numbers are then in percent

    [[nodiscard]] double median() const { return numbers.empty() ? 0 : numbers[numbers.size() / 2]; }
    /// Whether every row has a value of its own here.
    [[nodiscard]] bool can_name_rows() const;
};

struct StudioTable {
    /// `sheet` is empty for a CSV file. Throws InputError.
    StudioTable(TableFile& file, std::string sheet_name, const std::string& stated_encoding);

    Path path;
    std::string sheet;
    std::string encoding; // empty for UTF-8 and UTF-16
    Origin origin;
    std::uint32_t header_row = 0;
    std::size_t row_count = 0;
    std::vector<StudioColumn> columns; // those that have a header or data
};

/// Reads a number as a table has it. Returns nothing for other text.
std::optional<double> number_in(std::string_view cell);

} // namespace npcsim::ops
