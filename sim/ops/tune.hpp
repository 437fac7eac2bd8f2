#pragma once

// The search for the value of one setting that gives a wanted result.

#include "formats/loader.hpp"
#include "ops/context.hpp"
#include "study/runner/tune.hpp"

namespace npcsim::ops {

inline constexpr std::int64_t max_tune_runs = 100'000'000;

/// Each member means what the command line's option of the same name does.
struct TuneRequest {
    Inputs inputs{};
    std::string vary{};
    std::string target{};
    std::string tolerance = "5%";
    std::int64_t max_runs = 4096; // for one value
    /// The tuning to write if a value is found. Empty: none is written.
    Path output{};
    /// Whether `output` is only a proposal, which gets a number if a file has that name by the end of the search.
    bool output_must_be_new = false;
    std::string allow_missing = "5%";
    /// Unset: start afresh. A path: the file that keeps the runs of a cancelled search, and that is resumed from if it
    /// exists. An empty path: the same with a generated name.
    std::optional<Path> resume{};
    /// Whether a cancelled search keeps its finished runs even if `resume` names no file.
    bool always_keeps_runs = false;
    /// A table of the values that were tried, or for `fit` of the rows.
    Path csv{};
};

struct TuneResult {
    Axis axis;
    Goal goal;
    Tuned search;
    /// The tuning that was written, if any.
    Path file;

    [[nodiscard]] bool is_found() const { return search.outcome == Tuned::Outcome::confirmed; }
    [[nodiscard]] Value value_of(const Probe& probe) const { return axis.span->at(probe.place); }
    /// The search's outcome, in a sentence.
    [[nodiscard]] std::string answer() const;
};

TuneResult tune(const TuneRequest& request, const Context& context);
Value json_of(const TuneResult& result);

} // namespace npcsim::ops
