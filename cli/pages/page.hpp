#pragma once

// Builds the HTML of the viewer and of a report. A page is one file that holds styles, scripts from cli/pages, and
// data as JSON. Names from input files enter a page only in that data, and the scripts show the names only as text.

#include "settings/value.hpp"

namespace npcsim::cli {

std::string viewer_page(const Value& data);
std::string report_page(const Value& data);

} // namespace npcsim::cli
