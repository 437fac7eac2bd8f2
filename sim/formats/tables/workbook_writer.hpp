#pragma once

// Writes new `.xlsx` workbooks, and the XML of single cells.

#include "formats/io/files.hpp"

#include <string_view>

namespace npcsim {

bool is_workbook_name(const Path& path);

/// Returns the bytes for a table that `csv_line` wrote: a workbook if `path` ends in .xlsx, and otherwise `csv` itself.
/// A table with more rows than a sheet can have goes on in further sheets.
std::string table_bytes_for(const Path& path, std::string csv);

/// Whether a number cell can hold the text, and give the same text back. "007" and a seed of 19 digits cannot.
bool fits_number_cell(std::string_view text);
/// The contents of a cell of the type `inlineStr`. `prefix` is the namespace prefix of the sheet's elements.
std::string inline_text_xml(std::string_view text, std::string_view prefix = "");

} // namespace npcsim
