#pragma once

#include "study/results.hpp"

namespace npcsim::cli {

/// A study's report for the terminal.
std::string study_text(const Value& report, const Results& results);

} // namespace npcsim::cli
