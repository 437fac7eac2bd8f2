#pragma once

#include "metrics/expectations.hpp"
#include "study/results.hpp"

namespace npcsim {

/// What `--json` prints. The tables, the CSV and the page are all made from it.
Value report_of(const Results& results);

/// `{mean, low, high, runs, missing}`, with null for what too few runs cannot give.
Value estimate_tree(const Sample& sample, const MetricInfo& info, std::int64_t runs);

/// Of the mean, or with `each` of the run that is furthest out. The second of each pair says which that is.
std::vector<std::pair<Verdict, std::string>> judge(const Results& results);

} // namespace npcsim
