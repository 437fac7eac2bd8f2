#pragma once

// The one place where exact sums become floating-point numbers. docs/balance.md has the method.

#include "settings/schema/expectation.hpp"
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
/// How many standard errors a mean must be from 0 for that to happen by chance with no more than `risk`.
double t_quantile(double degrees_of_freedom, double risk);
/// Student's interval, which misses the true mean with chance `risk`.
std::optional<Interval> t_interval(const Moments& moments, const MetricInfo& info, double risk = default_risk);
/// How to find the interval of a mean.
struct IntervalOptions {
    double risk = default_risk;
    /// The least that one event adds to the metric. It bounds the mean of a metric that has always been 0.
    double smallest_event = 1;
    /// A decision to stop is more careful than a report. It leaves room for a rare exception to a metric that has
    /// always had one value, though most such metrics are fixed by the rules. And it takes the exact interval of a
    /// chance.
    bool is_for_decision = false;
    /// No run was below 0. A report then takes a formula for one that cannot be, such as a count.
    bool has_no_negative_run = false;
};

/// The interval of a metric's mean: Wilson's for a chance, a scaled binomial one for a metric that a minority of the
/// runs make up, and otherwise Student's. It is below 0 only for a formula.
std::optional<Interval> interval_of(const Moments& moments, const MetricInfo& info,
                                    const IntervalOptions& options = {});

/// The least that one event adds to a metric, in runs of this length.
double smallest_event_of(const MetricInfo& info, double duration_ms);

/// Fieller's 95% interval for the ratio of two means over the same runs. `gaps` sums each run's numerator less its
/// denominator. There is none if the denominator's mean may be 0.
std::optional<Interval> ratio_interval(const Moments& numerator, const Moments& denominator, const Moments& gaps,
                                       const MetricInfo& info);

/// Welch's interval for the mean of `a` less the mean of `b`, which are of different runs.
std::optional<Interval> unpaired_interval(const Moments& a, const Moments& b, const MetricInfo& info,
                                          double risk = default_risk);

/// Whether so many runs lack a value that the mean of the rest says little: it is the mean of the survivors.
constexpr bool is_censored(std::int64_t missing, std::int64_t runs, double allowed_percent = default_missing_percent) {
    return 100 * static_cast<double>(missing) > allowed_percent * static_cast<double>(runs);
}

} // namespace npcsim
