#pragma once

// Compares scenarios with their earlier versions, and judges their expectations beyond the doubt that luck leaves.

#include "formats/loader.hpp"
#include "ops/context.hpp"
#include "ops/support/edits.hpp"
#include "study/stats/standing.hpp"

namespace npcsim::ops {

struct GateRequest {
    std::vector<Path> scenarios{};
    /// Tunings and overrides, which both versions of every scenario get.
    Inputs changes{};
    /// A folder with the old files, or else a git revision.
    std::string against{};
    /// Unset: 128, or `max_runs` if that is less.
    std::optional<std::int64_t> min_runs{};
    std::int64_t max_runs = 4096;
    // The files to write. An empty path is not written.
    Path markdown{};
    Path junit{};
    Path csv{};
};

/// One metric in both versions.
struct GateMetric {
    std::string name;
    MetricKind kind = MetricKind::count;
    /// These two are estimates: see `estimate_tree`.
    Value before;
    Value after;
    /// As a comparison reports it. Null if there is no old version, or it has no such metric.
    Value difference;

    /// Such as "win rate 60% → 27%".
    [[nodiscard]] std::string text() const;
};

struct GateExpectation {
    GateMetric metric;
    Expectation expectation;
    Judgement judgement;
};

inline constexpr std::size_t max_edits_in_summary = 3;

struct GatedScenario {
    std::string path;
    /// Why there is no old version to compare with. Empty if there is one.
    std::string why_alone{};
    std::vector<Edit> edits{};
    SeedSet seeds{};
    std::vector<GateExpectation> expectations{};
    /// The metrics without an expectation that moved most.
    std::vector<GateMetric> moved{};

    /// The main edits and their effect, in one line.
    [[nodiscard]] std::string summary() const;
};

struct GateResult {
    std::string against;
    std::vector<GatedScenario> scenarios{};

    [[nodiscard]] std::int64_t count(Standing standing) const;
    /// The worst standing of any expectation.
    [[nodiscard]] Standing standing() const;
    /// Such as "1 missed, 2 met".
    [[nodiscard]] std::string tally_text() const;
};

GateResult gate(const GateRequest& request, const Context& context);

Value json_of(const GateResult& result);

} // namespace npcsim::ops
