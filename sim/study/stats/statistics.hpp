#pragma once

// The one place where exact sums become floating-point numbers. docs/balance.md has the method.

#include "study/stats/sample.hpp"

#include <optional>

namespace npcsim {

inline constexpr double default_risk = 0.05;

struct Interval {
    double low = 0;
    double high = 0;

    [[nodiscard]] double half_width() const { return (high - low) / 2; }
};

// These functions answer in the metric's own unit, and return nothing if there are too few runs.
std::optional<double> mean_of(const Moments& moments, const MetricInfo& info);
std::optional<double> variance_of(const Moments& moments, const MetricInfo& info);
/// Student's interval, which misses the true mean with chance `risk`.
std::optional<Interval> t_interval(const Moments& moments, const MetricInfo& info, double risk = default_risk);
/// The 95% interval of a metric's mean: Wilson's for a chance, and otherwise Student's.
std::optional<Interval> interval_of(const Moments& moments, const MetricInfo& info);

} // namespace npcsim
