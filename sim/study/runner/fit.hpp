#pragma once

// The search behind `npcsim tune --each`: one value for each of many rows, all measured in the same runs.

#include "study/runner/tune.hpp"

namespace npcsim {

struct RowGoal {
    Goal goal;
    /// The place to try first, which is the row's present value.
    std::int64_t start = 0;
};

/// Runs all rows together, each at its place, and returns a probe for each. A row without a place keeps its own value.
using MeasureRows = std::function<std::vector<Probe>(const std::vector<std::optional<std::int64_t>>& places,
                                                     std::int64_t offset, std::int64_t runs)>;

/// Returns a result for each goal, without its `probes`. The goals must have the same `run_limit`. The rows that are
/// confirmed were confirmed together, on fresh seeds, while all others had their own values.
std::vector<Tuned> fit_rows(const Axis::Span& span, const std::vector<RowGoal>& goals, const MeasureRows& measure);

} // namespace npcsim
