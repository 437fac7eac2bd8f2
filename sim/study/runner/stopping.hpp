#pragma once

// Decides how many runs a study makes: a fixed number, one shard of that number, or as many as a stopping rule needs.

#include "study/runner/study.hpp"

namespace npcsim {

/// A margin around a value: a share of the value, such as "1%", or a plain amount.
struct Margin {
    double amount = 0;
    bool is_relative = false;

    /// Throws InputError, which names `option`.
    static Margin parse(std::string_view text, std::string_view option);
    [[nodiscard]] double around(double value) const { return is_relative ? amount * std::abs(value) : amount; }
};

/// How many runs a study makes. A stopping rule looks at the results only after fixed numbers of runs, so where it
/// stops depends on the runs alone, and not on threads or timing.
struct RunPlan {
    std::int64_t min_runs = 0;
    std::int64_t max_runs = 0;
    std::optional<Margin> precision{}; // of every chosen metric's interval, in every variant
    bool until_clear = false;          // until every chosen metric has a verdict, in every tuning
    std::int64_t shard = 0;            // from 1; 0: all of the runs
    std::int64_t shards = 0;

    /// The numbers of runs after which the stopping rule looks. The last is `max_runs`.
    [[nodiscard]] std::vector<std::int64_t> looks() const;
    /// Every seed that the study may run under this plan. Throws InputError if they would pass 2^63.
    [[nodiscard]] SeedSet own_seeds(const Study& study) const;
};

/// Runs a study, or what is left of it, to the end of its plan.
void run_plan(Study& study, const RunPlan& plan, const WorkerPool& pool);

} // namespace npcsim
