#pragma once

// The command line's jobs as functions: a request in, a result out. Each gives the numbers and the files that the
// command of its name gives, and prints nothing. Bad input throws Error, with the command line's message.
//
// In a request, an output whose path is empty is not written. In a result, `json` is what `--json` prints.

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <npcsim/types.hpp>

namespace npcsim::api {

/// Thrown by a job whose token was cancelled.
class Cancelled : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    ~Cancelled() override;
};

/// Stops a job from any thread, or from its progress callback. Copies of a token share one flag.
class CancelToken {
public:
    void cancel() const { *flag_ = true; }
    [[nodiscard]] bool is_cancelled() const { return *flag_; }
    [[nodiscard]] const std::atomic<bool>& flag() const { return *flag_; }

private:
    std::shared_ptr<std::atomic<bool>> flag_ = std::make_shared<std::atomic<bool>>(false);
};

/// How a job is run and watched. Nothing in it changes a result.
struct Context {
    int threads = 0; // 0: all cores
    CancelToken cancel{};
    /// Gets the work done and the work in all: ticks for `run`, recordings for `replay`, and otherwise runs. Calls
    /// never overlap, but may come from any of the job's threads.
    std::function<void(std::int64_t done, std::int64_t total)> progress{};
};

/// How one entry of `[expect]` came out.
struct Expectation {
    std::string metric{};
    std::optional<double> value{};
    bool met = false;
};

/// What one skill or status of one type or group did. In a study, each number is the mean for one run. The result's
/// `json` has the remaining figures.
struct MeterRow {
    std::string who{}; // "players.mage" or "npc.7"
    std::string skill{};
    std::string pet{}; // the type of the player's pet that did it, if one did
    double uses = 0;
    double damage = 0;
    double healing = 0;
    double overhealing = 0;
    double absorbs = 0;
};

// ---- run

struct RunRequest {
    std::filesystem::path scenario{};
    LoadOptions options{};
    /// Instead of a scenario: a recording to branch from, after `at_tick` or else at its end.
    std::filesystem::path from{};
    std::optional<std::uint32_t> at_tick{};

    std::filesystem::path record{};
    bool record_hashes_only = false; // as `--detail hash`
    std::filesystem::path events{};
    std::filesystem::path csv{};
    bool meter = false; // as `--by skill`
};

struct RunResult {
    std::uint32_t ticks = 0;
    std::uint64_t hash = 0;
    Outcome outcome = Outcome::timeout;
    /// By name. A metric may have no value, such as the time to kill where nothing died.
    std::map<std::string, std::optional<double>> metrics{};
    std::vector<Expectation> expectations{};
    std::vector<std::string> warnings{};
    std::string json{};
    std::vector<MeterRow> meter{};
};

RunResult run(const RunRequest& request, const Context& context = {});

// ---- batch, compare and sweep

/// What all studies take. The seeds run from the scenario's seed on.
struct StudyRequest {
    std::filesystem::path scenario{};
    LoadOptions options{};
    /// Unset: 100. With a stopping rule, the most.
    std::optional<std::int64_t> runs{};
    /// The metrics to lead with, which a stopping rule watches.
    std::vector<std::string> metrics{};
    /// A stopping rule, as `--precision`: "1%" or "0.02".
    std::string precision{};
    std::optional<std::int64_t> min_runs{};

    /// The exact sums, as `--results`. A cancelled study keeps its finished runs there.
    std::filesystem::path results{};
    /// Whether to go on from the runs in `results`, if that file exists.
    bool resume = false;
    std::filesystem::path csv{};
};

/// What all studies give.
struct StudyResult {
    std::int64_t runs = 0; // of each variant
    std::vector<std::string> warnings{};
    std::string json{};
};

/// A metric's mean, with its 95% interval. A number that too few runs cannot give is unset.
struct Estimate {
    std::optional<double> mean{};
    std::optional<double> low{};
    std::optional<double> high{};
    std::int64_t runs = 0;    // in which the metric had a value
    std::int64_t missing = 0; // in which it had none
};

struct Distribution : Estimate {
    std::optional<double> sd{};
    std::optional<double> min{};
    std::optional<double> p5{};
    std::optional<double> p25{};
    std::optional<double> p50{};
    std::optional<double> p75{};
    std::optional<double> p95{};
    std::optional<double> max{};
};

struct BatchRequest : StudyRequest {
    bool meter = false;  // as `--by skill`
    bool losses = false; // as `--why lose`
};

/// Lost runs in which the same group died first, to the same skill, at about the same time.
struct LossGroup {
    /// These three are empty where nobody died, or nobody killed.
    std::string who{};
    std::string killer{};
    std::string skill{};
    std::int64_t runs = 0;
    /// The medians of the time of that death, and of the HP that the boss had left.
    std::int64_t time_ms = 0;
    std::optional<double> boss_hp_percent{};
    std::int64_t seed = 0; // of a typical run
    std::string text{};
};

struct BatchResult : StudyResult {
    std::map<std::string, Distribution> metrics{};
    std::vector<Expectation> expectations{};
    std::vector<MeterRow> meter{};
    std::vector<LossGroup> losses{}; // the largest first
};

BatchResult batch(const BatchRequest& request, const Context& context = {});

struct CompareRequest : StudyRequest {
    /// Each of these files, and each `KEY=VALUE` of `tries`, is compared with the baseline.
    std::vector<std::filesystem::path> tunings{};
    std::vector<std::string> tries{};
    /// A tuning to use as the baseline. Empty: the scenario as it is.
    std::filesystem::path baseline{};
    /// A stopping rule: run until every tuning has a verdict on each of `metrics`.
    bool until_clear = false;
    bool meter = false; // as `--by skill`
};

enum class Verdict { same, unclear, lower, higher };

/// One metric of a tuning against the baseline, on the same seeds.
struct Difference {
    std::optional<double> baseline{};
    std::optional<double> mean{};
    /// The mean difference, and its 95% interval.
    std::optional<double> delta{};
    std::optional<double> low{};
    std::optional<double> high{};
    /// `delta` as a share of the baseline.
    std::optional<double> change{};
    std::int64_t pairs = 0;
    Verdict verdict = Verdict::unclear;
};

struct ComparedTuning {
    std::string name{};
    std::map<std::string, Difference> metrics{};
    std::vector<MeterRow> meter{};
};

struct CompareResult : StudyResult {
    /// The files first, and then the tries.
    std::vector<ComparedTuning> tunings{};
};

CompareResult compare(const CompareRequest& request, const Context& context = {});

struct SweepRequest : StudyRequest {
    /// As `--vary`: "npc.1.hp=100..500:100", "npc.1.ai=classic,guard".
    std::vector<std::string> vary{};
    bool one_at_a_time = false;
    /// As `--pivot`: whether to look for the types that stand out from their level's curve.
    bool pivot = false;
};

/// An NPC type or a player group that stands out from its level's curve.
struct Outlier {
    std::string who{}; // "npc.7"
    double level = 0;
    /// Its result as a multiple of the curve's. Unset if it stands out by having no result.
    std::optional<double> ratio{};
    std::string text{};
};

struct SweepPoint {
    /// The value of each key that the point varies, as `--set` would take it.
    std::map<std::string, std::string> values{};
    std::map<std::string, Estimate> metrics{};
};

struct SweepResult : StudyResult {
    std::vector<SweepPoint> points{};
    std::vector<Outlier> outliers{};
};

SweepResult sweep(const SweepRequest& request, const Context& context = {});

// ---- weights

struct WeightsRequest : StudyRequest {
    /// Changes such as "players.knight.hp+=100". They are weighed by the first of `metrics`.
    std::vector<std::string> vary{};
};

struct Weight {
    std::string key{};
    /// The change's effect on the metric, and its 95% interval.
    std::optional<double> delta{};
    std::optional<double> low{};
    std::optional<double> high{};
    /// `delta` in units of the first change's. It has no interval if the first change may have no effect.
    std::optional<double> worth{};
    std::optional<double> worth_low{};
    std::optional<double> worth_high{};
    std::int64_t missing = 0; // pairs of runs without a value
};

struct WeightsResult : StudyResult {
    std::vector<Weight> weights{};
};

WeightsResult weights(const WeightsRequest& request, const Context& context = {});

// ---- tune

struct TuneRequest {
    std::filesystem::path scenario{};
    LoadOptions options{};
    std::string vary{};   // "npc.1.hp=100..5000"
    std::string target{}; // "win_rate=0.6"
    std::string tolerance = "5%";
    std::int64_t max_runs = 4096; // for one value
    /// The tuning to write if a value is found.
    std::filesystem::path output{};
    /// The share of the runs that may have no value.
    std::string allow_missing = "5%";
    /// A cancelled search keeps its finished runs in this file, and a search goes on from the file if it exists.
    std::filesystem::path resume{};
};

enum class TuneOutcome { confirmed, unconfirmed, out_of_range, jumps, censored, no_value };

struct TuneResult {
    TuneOutcome outcome = TuneOutcome::out_of_range;
    /// These two are set if the outcome is `confirmed`: the value (of a time, in milliseconds), and an override for it.
    std::optional<double> value{};
    std::string assignment{};
    /// The metric at the value that came nearest.
    Estimate best{};
    /// What the search came to, in a sentence.
    std::string answer{};
    std::vector<std::string> warnings{};
    std::string json{};
};

TuneResult tune(const TuneRequest& request, const Context& context = {});

/// As `tune --each`. `vary` selects the rows, as in "npc.*.hp=10..5000", and `target` may be a formula of a row's keys.
struct FitRequest : TuneRequest {
    /// As `--with`: changes that give each row runs of its own, such as "spawn.duel.npc={row}".
    std::vector<std::string> with{};
};

struct FitResult {
    /// By row, such as "npc.7". Their `warnings` and `json` are empty.
    std::map<std::string, TuneResult> rows{};
    std::vector<std::string> warnings{};
    std::string json{};
};

FitResult fit(const FitRequest& request, const Context& context = {});

// ---- gate

struct GateRequest {
    std::vector<std::filesystem::path> scenarios{};
    /// A folder with the old files, or else a git revision.
    std::string against{};
    /// For both versions of every scenario.
    LoadOptions options{};
    std::int64_t max_runs = 4096;
};

enum class Standing { met, inconclusive, missed };

struct GateResult {
    /// The worst standing of any expectation.
    Standing standing = Standing::met;
    /// The comment for a pull request.
    std::string markdown{};
    std::vector<std::string> warnings{};
    std::string json{};
};

GateResult gate(const GateRequest& request, const Context& context = {});

// ---- replay and diff

/// A value on which two runs differ. `a` and `b` are JSON, and "null" where a side has no such value.
struct FieldDifference {
    std::string scene{};
    std::optional<ActorId> id{}; // none for a scene's own state
    std::string field{};
    std::string a{};
    std::string b{};
};

/// A setting on which two runs differ, with `a` and `b` as JSON.
struct SettingDifference {
    std::string key{};
    std::string a{};
    std::string b{};
};

/// Where two runs first differ.
struct Divergence {
    std::uint32_t tick = 0;
    /// Empty if the runs differ only in length.
    std::vector<FieldDifference> fields{};
    std::vector<SettingDifference> settings{};
};

struct ReplayRequest {
    /// Recordings, or folders of them.
    std::vector<std::filesystem::path> recordings{};
    /// Whether to load today's files, and not the inputs that each recording stores.
    bool current = false;
    /// Whether to record anew those that differ.
    bool update = false;
    std::filesystem::path junit{};
};

struct ReplayedRecording {
    std::filesystem::path path{};
    bool passed = false;
    bool updated = false;
    std::uint32_t ticks = 0;
    std::uint64_t hash = 0;
    /// Side a is the recording, and side b this build.
    std::optional<Divergence> divergence{};
    /// Why the recording could not be checked. A broken recording does not throw, so that it hides no other.
    std::string error{};
    /// The report for people.
    std::string text{};
};

struct ReplayResult {
    bool passed = false; // all of them
    std::vector<ReplayedRecording> recordings{};
    std::string json{};
};

ReplayResult replay(const ReplayRequest& request, const Context& context = {});

struct DiffRequest {
    std::filesystem::path a{};
    std::filesystem::path b{};
};

struct DiffResult {
    /// Unset if the two runs are the same.
    std::optional<Divergence> divergence{};
    /// The report for people.
    std::string text{};
    std::vector<std::string> warnings{};
    std::string json{};
};

DiffResult diff(const DiffRequest& request, const Context& context = {});

} // namespace npcsim::api
