#pragma once

// The search behind `npcsim tune`.

#include "study/runner/axis.hpp"
#include "study/runner/stopping.hpp"

namespace npcsim {

struct Goal {
    std::string metric;
    double target = 0;
    double tolerance = 0;
    std::int64_t run_limit = 0; // for one value
};

/// The result of running one value of the tuned setting.
struct Probe {
    std::int64_t place = 0; // the value as a whole number, which `Axis::Span::at` turns into the setting
    SeedSet seeds;
    Value estimate; // see `estimate_tree`

    /// False if the metric had no value in any run.
    [[nodiscard]] bool has_mean() const { return !estimate["mean"].is_null(); }
    [[nodiscard]] double mean() const { return estimate["mean"].number(); }
};

struct Tuned {
    enum class Outcome : std::uint8_t {
        confirmed,    // a value met the goal, and met it again on fresh seeds
        unconfirmed,  // a value met the goal, but not on fresh seeds
        out_of_range, // all results were on one side of the target
        jumps,        // the metric skips over the target between two neighbouring values
    };

    Outcome outcome = Outcome::out_of_range;
    std::vector<Probe> probes;
    /// The value that came nearest, if the metric had a value at all. If that value met the goal, this probe holds its
    /// check on fresh seeds.
    std::optional<Probe> best;
};
constexpr auto words_for(Tuned::Outcome) { return words("confirmed", "unconfirmed", "out_of_range", "jumps"); }

/// Searches a span for the value that meets a goal. `study_at` makes a batch for one value.
Tuned search_for_value(const Axis::Span& span, const Goal& goal, const std::function<Study(const Value&)>& study_at,
                       const WorkerPool& pool);

} // namespace npcsim
