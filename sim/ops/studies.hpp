#pragma once

// The jobs that run many seeds: `batch`, `compare`, `sweep` and `weights`, and `merge`, which joins their results.

#include "formats/output/junit.hpp"
#include "ops/support/outputs.hpp"
#include "ops/support/variants.hpp"

namespace npcsim::ops {

/// The files that a study writes. An empty path is not written.
struct StudyOutputs {
    Path results{};
    Path csv{};
    Path junit{};
    PageOutput html{};
};

/// How many seeds to run. Each member means what the command line's option of the same name does.
struct RunCount {
    std::optional<std::int64_t> runs{};
    std::optional<std::int64_t> min_runs{};
    std::optional<std::int64_t> max_runs{};
    std::string precision{};
    bool until_clear = false;
    std::string shard{};
};

struct StudyRequest {
    Inputs inputs{};
    /// The metrics to lead with, which a stopping rule watches.
    std::vector<std::string> metrics{};
    RunCount count{};
    /// Unset: start afresh. A path: resume from the runs in that file. An empty path: resume from the file that a
    /// cancelled run of this study has left, if there is one.
    std::optional<Path> resume{};
    /// Whether a cancelled study keeps its finished runs even if the request names no file for them. It then generates
    /// a name in the working folder.
    bool always_keeps_runs = false;
    StudyOutputs outputs{};
    /// For a batch or a comparison: whether to give the meter.
    bool meter = false;
    /// For a batch: whether to say why runs are lost.
    bool losses = false;
};

struct CompareRequest {
    StudyRequest study{};
    Tunings tunings{};
    /// A tuning file to compare the others with. Empty: the scenario as it is.
    std::string baseline{};
};

struct SweepRequest {
    StudyRequest study{};
    /// Each a key and its values, as `--vary` takes them.
    std::vector<std::string> axes{};
    bool one_at_a_time = false;
    /// Whether to report the keys as a matrix.
    bool pivot = false;
};

struct WeightsRequest {
    /// Its first metric is the one to weigh by.
    StudyRequest study{};
    /// Each a change such as "players.knight.hp+=100". The first is the unit of the others' worth.
    std::vector<std::string> changes{};
};

struct MergeRequest {
    std::vector<Path> files{};
    StudyOutputs outputs{};
};

struct StudyResult {
    /// The exact sums.
    Results results;
    /// The means, intervals and verdicts: see study/report.hpp.
    Value report;
    std::vector<TestResult> expectations;

    [[nodiscard]] bool meets_expectations() const;
};

StudyResult batch(const StudyRequest& request, const Context& context);
StudyResult compare(const CompareRequest& request, const Context& context);
StudyResult sweep(const SweepRequest& request, const Context& context);
/// A comparison whose report also has `weights`.
StudyResult weights(const WeightsRequest& request, const Context& context);
StudyResult merge(const MergeRequest& request, const Context& context);
/// Passes the result's JSON to `write`, piece by piece. A large sweep's would take too much memory as a tree.
void write_json(const StudyResult& result, const std::function<void(const std::string&)>& write);

} // namespace npcsim::ops
