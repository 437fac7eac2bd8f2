#pragma once

// One run of one scenario, from its start or from a moment of a recording.

#include "formats/loader.hpp"
#include "metrics/expectations.hpp"
#include "ops/context.hpp"
#include "ops/support/moment.hpp"
#include "ops/support/outputs.hpp"
#include "study/runner/single_run.hpp"

namespace npcsim::ops {

struct RunRequest {
    /// With `from`, only the tunings, the overrides and the ticks.
    Inputs inputs{};
    /// A recording to branch from, at the moment `at`.
    Path from{};
    Moment at{};
    bool paranoid = false;
    /// Whether to give the meter. The CSV then has its rows instead of the metrics.
    bool meter = false;

    // The files to write. An empty path is not written.
    Path record{};
    Detail detail = Detail::state;
    Path events{};
    Path csv{};
    PageOutput html{};
};

struct RunResult {
    /// The verdicts point into this.
    std::shared_ptr<const Scenario> scenario;
    RunSummary summary;
    std::vector<Verdict> verdicts;
    /// All that it takes to simulate the run again.
    std::shared_ptr<const History> history;

    [[nodiscard]] bool meets_expectations() const;
};

RunResult run(const RunRequest& request, const Context& context);
Value json_of(const RunResult& result);

} // namespace npcsim::ops
