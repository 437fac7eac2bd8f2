#pragma once

#include "study/runner/single_run.hpp"

namespace npcsim::cli {

/// What a run came to, for a designer to read.
void print_summary(const Content& content, const RunSummary& result);

} // namespace npcsim::cli
