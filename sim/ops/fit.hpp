#pragma once

// `tune --each`: the search for a value in every selected row of a table, each against its own metric and target.

#include "ops/support/outputs.hpp"
#include "ops/tune.hpp"

namespace npcsim::ops {

struct FitRequest {
    /// Its key selects the rows, as in "npc.*.hp" or "npc.@undead.hp".
    TuneRequest search{};
    /// Changes that give each row runs of its own, such as "spawn.duel.npc={row}". `{row}` stands for the row's name,
    /// and any other `{FORMULA}` reads the row's keys. Without them, all rows share their runs.
    std::vector<std::string> with{};
    PageOutput html{};
};

struct FittedRow {
    std::string row; // "npc.7"
    Axis axis;
    /// These three are the row's settings before the search, and null where it has none.
    Value name;
    Value level;
    Value before;
    Goal goal;
    /// False for a row that no actor of the scenario has.
    bool is_in_runs = true;
    Tuned search{};
    /// What the setting comes to, if the row is fitted. For a relative key, that differs from the fitted value.
    Value after{};

    [[nodiscard]] bool is_fitted() const { return search.outcome == Tuned::Outcome::confirmed; }
    /// The value that came nearest, or null.
    [[nodiscard]] Value nearest() const;
    /// The search's outcome, in a sentence.
    [[nodiscard]] std::string answer() const;
};

struct FitResult {
    std::string key;
    std::string metric;
    std::string target;
    std::vector<FittedRow> rows{};
    std::int64_t runs = 0;
    /// The tuning with the fitted rows, if it was written.
    Path file{};

    [[nodiscard]] std::int64_t fitted_count() const;
};

FitResult fit(const FitRequest& request, const Context& context);

Value json_of(const FitResult& result);

} // namespace npcsim::ops
