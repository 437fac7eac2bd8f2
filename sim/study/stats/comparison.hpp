#pragma once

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
    /// The wider interval that the verdict goes by.
    std::optional<Interval> strict{};

    [[nodiscard]] bool is_clear() const { return verdict == Shift::lower || verdict == Shift::higher; }
    /// The difference as a share of the baseline's mean, unless that is 0.
    [[nodiscard]] std::optional<double> change() const;
    /// How many times as many runs independent seeds would need for the same interval.
    [[nodiscard]] std::optional<double> pairing_gain() const;
};

/// The metrics of one arm that have a value on either side. All of a study's verdicts together are wrong with a chance
/// of at most 5%.
std::vector<Contrast> contrasts_of(const Results& results, std::size_t variant);

} // namespace npcsim
