#pragma once

// A page is one file: its styles, its scripts from cli/pages, and its data as JSON. Names from files reach it only
// as that data, and its scripts show them only as text.

#include "settings/value.hpp"

namespace npcsim::cli {

std::string viewer_page(const Value& data);
std::string report_page(const Value& data);

} // namespace npcsim::cli
