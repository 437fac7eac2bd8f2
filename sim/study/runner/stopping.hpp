#pragma once

#include "study/runner/study.hpp"

namespace npcsim {

/// "1%" of a value, or a plain amount.
struct Margin {
    double amount = 0;
    bool is_relative = false;

    /// Throws InputError, which names `option`.
    static Margin parse(std::string_view text, std::string_view option);
    [[nodiscard]] double around(double value) const { return is_relative ? amount * std::abs(value) : amount; }
};

/// How many runs a study makes. A rule looks only at fixed counts, so where it stops depends on nothing but the runs.
struct RunPlan {
    std::int64_t least = 0;
    std::int64_t most = 0;
    std::optional<Margin> precision{}; // of every chosen metric's interval, in every arm
    bool until_clear = false;          // until every chosen metric has a verdict, in every tuning
    std::int64_t shard = 0;            // from 1; 0: all of the runs
    std::int64_t shards = 0;

    [[nodiscard]] std::vector<std::int64_t> looks() const;
};

/// Runs a study, or what is left of it, to the end of its plan.
void run_plan(Study& study, const RunPlan& plan, const WorkerPool& pool);

} // namespace npcsim
