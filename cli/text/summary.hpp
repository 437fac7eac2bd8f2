#pragma once

#include "study/runner/single_run.hpp"

namespace npcsim::cli {

/// Prints a run's results as tables, for a designer to read.
void print_summary(const Content& content, const RunSummary& result);

} // namespace npcsim::cli
