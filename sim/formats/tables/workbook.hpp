#pragma once

// Reads `.xlsx` workbooks, which are zip archives of XML parts.

#include "formats/io/unpacking.hpp"
#include "formats/tables/csv.hpp"
#include "settings/value.hpp"

namespace npcsim {

struct Worksheet {
    Origin origin;
    std::vector<CsvRow> rows; // empty rows are left out
};

/// Reads the sheet that `wanted` gives by name, or by number from 1. If `wanted` is null, reads the sheet called
/// `default_name`, or else the first visible sheet with anything in it, with a warning if there are others. Throws
/// InputError.
Worksheet read_worksheet(std::string_view bytes, const Value& wanted, std::string_view default_name,
                         const Origin& origin, Diagnostics& diagnostics);

/// Returns a spreadsheet's name for a column: "A" for 0, "AA" for 26.
std::string column_letters(std::size_t place);

} // namespace npcsim
