#pragma once

// Turns a study's exact sums into means, intervals and verdicts.

#include "metrics/expectations.hpp"
#include "study/results.hpp"

namespace npcsim {

/// The report that `--json` prints. The terminal's tables, the CSV and the HTML page are all made from this report.
Value report_of(const Results& results);

/// Returns `{mean, low, high, runs, missing}`, with null for any figure that needs more runs.
Value estimate_tree(const Sample& sample, const MetricInfo& info, std::int64_t runs);

/// Judges a batch's expectations by the mean, or with `each` by the run that is furthest out. The text in each pair
/// names what was judged, such as "the mean" or "seed 7".
std::vector<std::pair<Verdict, std::string>> judge(const Results& results);

} // namespace npcsim
