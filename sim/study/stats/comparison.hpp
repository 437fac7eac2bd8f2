#pragma once

// Decides for each metric whether a tuning raises it, lowers it or leaves it as in the baseline.

#include "study/results.hpp"
#include "study/stats/statistics.hpp"

namespace npcsim {

enum class Shift : std::uint8_t { same, unclear, lower, higher };
constexpr auto words_for(Shift) { return words("same", "unclear", "lower", "higher"); }

/// One metric of one tuning against the baseline.
struct Contrast {
    const MetricInfo* info = nullptr;
    const Sample* baseline = nullptr; // null if only the tuning has this metric
    const Sample* tuned = nullptr;
    const Moments* differences = nullptr;
    Shift verdict = Shift::unclear;
    /// The interval that decides the verdict. It is wider than the 95% interval, since all verdicts share the risk.
    std::optional<Interval> strict{};

    [[nodiscard]] bool is_clear() const { return verdict == Shift::lower || verdict == Shift::higher; }
    /// Whether the metric counts an event that has happened on neither side. For a chance, that may be its opposite.
    [[nodiscard]] bool is_unseen() const;
    /// The difference as a share of the baseline's mean, unless that is 0.
    [[nodiscard]] std::optional<double> change() const;
    /// How many times as many runs independent seeds would need for the same interval.
    [[nodiscard]] std::optional<double> pairing_gain() const;
};

/// Compares one variant with the baseline, in each metric that has a value on either side. The chance that any of a
/// study's verdicts is wrong is at most 5%.
std::vector<Contrast> contrasts_of(const Results& results, std::size_t variant);

} // namespace npcsim
