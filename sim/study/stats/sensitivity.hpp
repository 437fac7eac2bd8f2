#pragma once

#include "study/results.hpp"

namespace npcsim {

/// Ranks a sweep's keys by how far they move a metric, each as `{key, swing, lowest, lowest_at, highest, highest_at}`.
/// Each value of a key gets the mean of the points that have that value. The swing is the highest of those means less
/// the lowest.
Value::List rank_keys(const Results& results, const std::string& metric);

} // namespace npcsim
