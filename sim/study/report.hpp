#pragma once

// Turns a study's exact sums into means, intervals and verdicts.

#include "metrics/expectations.hpp"
#include "study/results.hpp"

#include <functional>

namespace npcsim {

/// The report from which the terminal's tables, the CSV, the JSON and the HTML page are all made. A sweep's points have
/// only the leading metrics here, since a tree of them all would take many times the memory of the results.
Value report_of(const Results& results);

/// A sweep's point with every metric: `{values, metrics}`.
Value point_tree(const Variant& variant, std::int64_t runs);

/// Passes what `--json` prints to `write`, piece by piece. It is the report, with every metric of a sweep's points.
void write_report_json(const Value& report, const Results& results,
                       const std::function<void(const std::string&)>& write);

/// Returns `{mean, low, high, runs, missing}`, with null for any figure that needs more runs.
Value estimate_tree(const Moments& moments, const MetricInfo& info, std::int64_t runs,
                    const IntervalOptions& options = {});
/// The same, for a variant's metric by its name. A metric that the variant lacks is missing in every run.
Value estimate_tree(const Variant& variant, std::string_view metric, std::int64_t runs);

inline Value or_null(std::optional<double> number) { return number ? Value(*number) : Value(); }
/// Adds an interval's ends to a tree under these names, or nulls.
void add_interval(Value& tree, const char* low, const char* high, std::optional<Interval> interval);

/// Judges a batch's expectations by the mean, or with `each` by the run that is furthest out. The text in each pair
/// names what was judged, such as "the mean" or "seed 7". A mean is not enough if too many runs have no value.
std::vector<std::pair<Verdict, std::string>> judge(const Results& results);

/// The same, for one expectation and one variant.
std::pair<Verdict, std::string> judge(const Expectation& expectation, const Variant& variant, std::int64_t runs);

} // namespace npcsim
