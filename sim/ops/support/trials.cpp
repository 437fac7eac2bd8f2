#include "ops/support/trials.hpp"

#include "core/error.hpp"
#include "formats/io/json.hpp"
#include "formats/io/output_log.hpp"
#include "formats/output/wording.hpp"
#include "ops/support/outputs.hpp"
#include "ops/support/shell_words.hpp"
#include "settings/numbers.hpp"
#include "study/report.hpp"
#include "study/results_file.hpp"

#include <chrono>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::ops {
namespace {

std::string rough_time(double seconds) {
    if (seconds < 90) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
    return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

} // namespace

Trials::Trials(const TuneRequest& request, const Context& context)
    : request_(request), context_(context), loader_(context), pool_(context.worker_pool()) {
    if (request.always_keeps_runs) OutputLog::instance().set_rescue([this] { return save(); });
}

Trials::~Trials() {
    if (!request_.always_keeps_runs) return;
    std::unique_lock lock(mutex_);
    const std::string message = message_.value_or("");
    lock.unlock();
    OutputLog::instance().set_rescue([message] { return std::string(message); });
}

Inputs Trials::inputs_with(const std::vector<Override>& changes) const {
    Inputs inputs = request_.inputs;
    inputs.overrides.insert(inputs.overrides.end(), changes.begin(), changes.end());
    return inputs;
}

// A generated name has a hash of the question in it, so that each search finds its own file.
Path Trials::kept_file() const {
    if (request_.resume && !request_.resume->empty()) return *request_.resume;
    const std::string question =
        fmt::format("{} {} {}", arguments_for(request_.inputs), request_.vary, request_.target);
    return fmt::format("npcsim-tune-{}.json", format_hash(hash_text(question)).substr(0, 8));
}

void Trials::read_kept(const Path& file) {
    const std::string text = read_file(file);
    try {
        const Value tree = parse_json(text);
        if (!(tree["npcsim_trials"] == Value(1))) throw InputError("an interrupted tune did not write it");
        if (tree["checksum"].text() != format_hash(hash_text(to_json(tree["trials"]))))
            throw InputError("it does not match its checksum");
        const std::scoped_lock lock(mutex_);
        for (const Value& trial : tree["trials"].list()) {
            Sums& sums = sums_[trial["key"].text()].emplace_back(Sums{seeds_from(trial["seeds"]), {}});
            for (const Value& moments : trial["moments"].list()) sums.moments.push_back(moments_from(moments));
        }
    } catch (const InputError& problem) {
        throw InputError(
            fmt::format("{}: cannot resume: {}. Leave out --resume to start again.", file.string(), problem.what()));
    }
    if (!Destination(file).is_stream) resumed_from_ = file;
}

void Trials::prepare(const std::vector<Path>& outputs) {
    loader_.warn_of_unread_changes();
    std::vector<Path> inputs = loader_.files();
    // A missing file is a fresh start, so that a requeued job can always ask to resume.
    if (request_.resume && std::filesystem::exists(kept_file())) read_kept(kept_file());
    if (request_.resume) inputs.push_back(kept_file());
    if (context_.is_first_process()) check_before_work(outputs, inputs);
}

void Trials::report_cost(const std::vector<Override>& changes, std::int64_t fewest_runs, std::int64_t most_runs) {
    if (!context_.status) return;
    context_.report_status(
        fmt::format("This will take about {} to {}.", grouped(fewest_runs), counted(most_runs, "run")));
    Study study(StudyKind::batch);
    loader_.add_to(study, inputs_with(changes), "");
    const auto start = std::chrono::steady_clock::now();
    // Every process of a cluster must meet an error in the same run, so the search is left to find it.
    Diagnostics().attempt([&] { study.run(study.seeds(0, 1), {.schedule = pool_.schedule, .cancel = pool_.cancel}); });
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const double each =
        seconds / static_cast<double>(pool_.threads) / (pool_.cluster != nullptr ? pool_.cluster->size() : 1);
    const std::string least = rough_time(each * static_cast<double>(fewest_runs));
    const std::string most = rough_time(each * static_cast<double>(most_runs));
    context_.report_status(
        fmt::format("One run takes {} ms, so expect {}. If you stop it, --resume goes on from there.",
                    number_text(1000 * seconds), least == most ? "about " + most : least + " to " + most));
}

Trials::Sums Trials::run_missing(Study& study, const std::string& key, const std::vector<std::string>& metrics,
                                 const SeedSet& wanted) {
    Sums sums{{}, std::vector<Moments>(metrics.size())};
    {
        const std::scoped_lock lock(mutex_);
        for (const Sums& kept : sums_[key]) {
            if (kept.seeds.size() > sums.seeds.size() && kept.seeds.without(wanted).empty() &&
                kept.moments.size() == metrics.size())
                sums = kept;
        }
    }
    const auto keep_new_runs = [&] {
        if (study.results.done.empty()) return;
        const Variant& variant = study.results.variants[0];
        sums.seeds.add(study.results.done);
        for (std::size_t i = 0; i < metrics.size(); ++i) {
            if (const std::optional<std::size_t> index = variant.find(metrics[i]))
                sums.moments[i].merge(variant.samples[*index].moments);
        }
        const std::scoped_lock lock(mutex_);
        sums_[key].push_back(sums);
    };
    try {
        study.run(wanted.without(sums.seeds), pool_);
    } catch (const Cancelled&) {
        keep_new_runs();
        throw;
    }
    keep_new_runs();
    loader_.warn_of_placeholders(study.results);
    loader_.note_mixed_types(study.results, metrics.front());
    return sums;
}

std::vector<Probe> Trials::measure(const std::vector<Override>& changes, const std::vector<std::string>& metrics,
                                   std::int64_t offset, std::int64_t runs) {
    Study study(StudyKind::batch);
    loader_.add_to(study, inputs_with(changes), "");
    const SeedSet wanted = study.seeds(offset, runs);
    const std::string key =
        format_hash(hash_text(fmt::format("{} {} {}", study.results.fingerprint, wanted[0], fmt::join(metrics, " "))));
    const Sums sums = run_missing(study, key, metrics, wanted);
    std::int64_t& runs_before = runs_by_key_[key];
    runs_ += std::max<std::int64_t>(runs - runs_before, 0);
    runs_before = std::max(runs_before, runs);

    const Variant& variant = study.results.variants[0];
    const auto duration_ms = static_cast<double>(study.content_of(0)->run.duration.n);
    std::vector<Probe> probes;
    for (std::size_t i = 0; i < metrics.size(); ++i) {
        const std::optional<std::size_t> index = variant.find(metrics[i]);
        const MetricInfo info = index ? variant.metrics[*index] : MetricInfo{};
        probes.push_back(
            {0, wanted,
             estimate_tree(sums.moments[i], info, runs, {.smallest_event = smallest_event_of(info, duration_ms)})});
    }
    return probes;
}

std::string Trials::save() {
    const std::scoped_lock lock(mutex_);
    if (message_) return *message_;
    Value::List trials;
    for (const auto& [key, all] : sums_) {
        for (const Sums& sums : all) {
            Value::List moments;
            for (const Moments& one : sums.moments) moments.push_back(moments_tree(one));
            trials.emplace_back(Value::Object{{"key", key}, {"seeds", seeds_tree(sums.seeds)}, {"moments", moments}});
        }
    }
    const bool is_named = request_.resume && !request_.resume->empty();
    if (trials.empty() || !context_.is_first_process() || !(request_.always_keeps_runs || is_named))
        return *(message_ = "stopped before the end");
    try {
        std::optional<ReservedName> reserved;
        const Path file = resumed_from_.empty() ? reserved.emplace(kept_file()).path() : resumed_from_;
        const std::string list = to_json(trials);
        write_file(file, fmt::format(R"({{"npcsim_trials":1,"checksum":"{}","trials":{}}})",
                                     format_hash(hash_text(list)), list) +
                             '\n');
        message_ = fmt::format("the finished runs are kept in {}. To go on, run the same command with --resume{}.",
                               file.string(), file == kept_file() && !is_named ? "" : ' ' + path_word(file));
    } catch (const InputError& problem) {
        message_ = fmt::format("the finished runs could not be kept: {}", problem.what());
    }
    return *message_;
}

void Trials::keeping_results(const std::function<void()>& search) {
    try {
        search();
    } catch (const Cancelled&) {
        throw Cancelled(save());
    }
    const std::scoped_lock lock(mutex_);
    message_ = "";
    if (!resumed_from_.empty() && request_.resume->empty() && context_.is_first_process())
        std::filesystem::remove(resumed_from_);
}

} // namespace npcsim::ops
