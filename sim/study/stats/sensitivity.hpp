#pragma once

#include "study/results.hpp"

namespace npcsim {

/// A sweep's keys, those that move a metric most first: `{key, swing, lowest, lowest_at, highest, highest_at}`. Each
/// value of a key gets the mean of the points that have it, and the swing is the highest of those less the lowest.
Value::List rank_keys(const Results& results, const std::string& metric);

} // namespace npcsim
