#pragma once

#include "study/results.hpp"

namespace npcsim::cli {

/// A study's report for the terminal.
std::string study_text(const Value& report, const Results& results);

/// The answer in one sentence; for a comparison, one for each tuning.
std::vector<std::string> answers_of(const Value& report);

/// The metrics of a batch or a tuning that are worth a row: the chosen ones first, and none that repeats another.
std::vector<const Value::Member*> telling_metrics(const Value& metrics, const Results& results);

std::vector<std::string> swept_keys(const Value& report);

/// "4.1 to 4.5", or a dash.
std::string interval_text(const Value& estimate);

} // namespace npcsim::cli
