#pragma once

#include "study/results.hpp"

namespace npcsim {

/// A study's report as a tidy table: one row for each metric of each variant. If the study was asked for a meter, the
/// reasons for losses or weights, the table has those instead.
std::string study_csv(const Value& report, const Results& results);

/// A list of objects as a table, with a column for each member that any of them has. A member that is itself an object
/// gets a column for each of its own members, such as "outcomes.crit".
std::string rows_csv(const Value::List& rows);

/// The rows of a meter as a table. It has its headings even if nobody did anything.
std::string meter_csv(const Value& rows);

} // namespace npcsim
