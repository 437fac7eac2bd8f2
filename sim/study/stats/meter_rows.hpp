#pragma once

// Adds up the meters of many runs, and turns the sums into rows. docs/balance.md describes the rows.

#include "study/results.hpp"

namespace npcsim {

/// Adds one run's meter to a variant's sums. For a tuning, `baseline` is the baseline's meter on the same seed.
void add_meter(Details& sums, const Figures& meter, const Figures* baseline);

/// Returns `{meter, meter_totals}` for a batch or a comparison.
Value meter_trees(const Results& results);
/// The same for a single run, whose counts are whole numbers and have no intervals.
Value meter_trees(const Figures& meter);

} // namespace npcsim
