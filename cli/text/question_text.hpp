#pragma once

// The tables that answer a study's extra questions. Each text starts with an empty line.

#include "settings/value.hpp"

#include <string>

namespace npcsim::cli {

std::string weights_text(const Value& report);
std::string pivot_text(const Value& pivot);
std::string losses_text(const Value& losses);

} // namespace npcsim::cli
