#pragma once

#include "study/results.hpp"

namespace npcsim {

/// Ranks a sweep's keys by how far they move a metric. Each value of a key gets the mean of the points that have that
/// value, and the swing is the highest of those means less the lowest. All values are averaged over the same settings
/// of the other keys, so a value gains nothing from the points where it has no result. docs/commands.md lists the
/// members.
Value::List rank_keys(const Results& results, const std::string& metric);

} // namespace npcsim
