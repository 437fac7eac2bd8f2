#pragma once

// `.xlsx` workbooks: a zip archive of XML parts.

#include "formats/io/unpacking.hpp"
#include "formats/tables/csv.hpp"
#include "settings/value.hpp"

namespace npcsim {

struct Worksheet {
    Origin origin;
    std::vector<CsvRow> rows; // without the empty ones
};

/// `wanted` is a sheet's name, or its number from 1. If it is null: the sheet called `default_name`, or else the first
/// visible one with anything in it, with a warning if there are others. Throws InputError.
Worksheet read_worksheet(std::string_view bytes, const Value& wanted, std::string_view default_name,
                         const Origin& origin, Diagnostics& diagnostics);

/// "A" for 0, "AA" for 26.
std::string column_letters(std::size_t place);

} // namespace npcsim
