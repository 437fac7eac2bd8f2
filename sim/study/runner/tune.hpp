#pragma once

// The search behind `npcsim tune`.

#include "study/runner/axis.hpp"
#include "study/runner/stopping.hpp"

namespace npcsim {

/// Each value starts with this many runs, which double while its result is in doubt.
inline constexpr std::int64_t first_probe_runs = 32;
/// A value that fails its confirmation starts another search, on other seeds, up to this many searches in all.
inline constexpr int max_searches = 3;

struct Goal {
    std::string metric;
    double target = 0;
    double tolerance = 0;
    std::int64_t run_limit = 0; // for one value
    /// The share of the runs that may have no value.
    double missing_percent = default_missing_percent;
};

/// The result of running one value of the tuned setting.
struct Probe {
    std::int64_t place = 0; // the value as a whole number, which `Axis::Span::at` turns into the setting
    SeedSet seeds;
    Value estimate; // see `estimate_tree`

    /// False if the metric had no value in any run.
    [[nodiscard]] bool has_mean() const { return !estimate["mean"].is_null(); }
    [[nodiscard]] double mean() const { return estimate["mean"].number(); }
    /// Whether the mean rests on enough of the runs to count.
    [[nodiscard]] bool is_usable(const Goal& goal) const {
        return has_mean() && !is_censored(estimate["missing"].integer(), seeds.size(), goal.missing_percent);
    }
    [[nodiscard]] double distance_to(const Goal& goal) const { return std::abs(mean() - goal.target); }
    [[nodiscard]] bool meets(const Goal& goal) const { return is_usable(goal) && distance_to(goal) <= goal.tolerance; }
};

struct Tuned {
    enum class Outcome : std::uint8_t {
        confirmed,    // a value met the goal, and met it again on fresh seeds
        unconfirmed,  // a value met the goal, but not on fresh seeds
        out_of_range, // all results were on one side of the target
        jumps,        // the metric skips over the target between two neighbouring values
        censored,     // the target is only met, if at all, where too many runs have no value
        no_value,     // the metric had no value in any run
    };

    Outcome outcome = Outcome::out_of_range;
    std::vector<Probe> probes;
    /// The value that came nearest, if the metric had a value at all. If that value met the goal, this probe holds its
    /// check on fresh seeds.
    std::optional<Probe> best;
};
constexpr auto words_for(Tuned::Outcome) {
    return words("confirmed", "unconfirmed", "out_of_range", "jumps", "censored", "no_value");
}

/// Runs one value on `runs` seeds, after skipping the first `offset` of the scenario's.
using MeasureValue = std::function<Probe(std::int64_t place, std::int64_t offset, std::int64_t runs)>;

/// Searches a span for the value that meets a goal. Its outcome is never `no_value`, which it reports as
/// `out_of_range`.
Tuned search_for_value(const Axis::Span& span, const Goal& goal, const MeasureValue& measure);

} // namespace npcsim
