#pragma once

#include "support/zip.hpp"

namespace npcsim::testing {

/// Returns a worksheet's XML, from a line for each row with `|` between its cells. A cell is a number, a text, or a
/// formula with its stored value, such as "=B2*2 40". `after` follows the cells, as `mergeCells` does.
std::string sheet_xml(const std::string& rows, const std::string& after = "");

/// The parts of a workbook with these sheets, each a name and its XML. Sheet N is the part xl/sheetN.xml. `after`
/// follows the list of sheets, as `definedNames` does.
ZipMembers workbook_parts(const ZipMembers& sheets, const std::string& after = "");

} // namespace npcsim::testing
