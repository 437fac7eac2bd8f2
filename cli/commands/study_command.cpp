#include "commands/study_command.hpp"

#include "core/error.hpp"
#include "metrics/expectations.hpp"
#include "ops/shell_words.hpp"
#include "platform/study_session.hpp"
#include "replay/interruption.hpp"
#include "settings/numbers.hpp"
#include "study/results_file.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

constexpr std::int64_t default_runs = 100;
constexpr std::int64_t default_min_runs = 32;
constexpr std::int64_t default_max_runs = 32'768;

} // namespace

void StudyCommand::declare(Arguments& arguments) {
    input.declare(arguments);
    arguments.number("--runs", runs_, 1, max_runs,
                     "How many seeds to run, from --seed on (default: 100); with a stopping rule, the most");
    arguments.texts("--metric", metrics_, "NAME", "A metric to lead with, and for a stopping rule to watch");
    arguments.text("--precision", precision_, "1%",
                   "Run until the 95% interval is the mean ± this share, or this amount");
    if (study.results.kind == StudyKind::compare)
        arguments.flag("--until-clear", until_clear_, "Run until every tuning has a verdict on --metric");
    arguments.number("--min-runs", min_runs_, 2, max_runs, "The fewest runs of a stopping rule (default: 32)");
    arguments.number("--max-runs", run_limit_, 2, max_runs, "The most runs of a stopping rule (default: 32768)");
    arguments.text("--shard", shard_, "I/N", "Do only part I of N, from 1, for merge to join");
    arguments.optional_text("--resume", resume_, "[F.json]", "Go on from the runs that an interrupted command kept");
    engine_.declare(arguments);
    output_.declare(arguments, study.results.kind == StudyKind::batch);
}

RunPlan StudyCommand::plan() const {
    RunPlan plan{0, runs_.value_or(default_runs), std::nullopt, until_clear_};
    if (!precision_.empty()) plan.precision = Margin::parse(precision_, "--precision");
    const bool has_rule = plan.precision || until_clear_;
    if (!has_rule && (min_runs_ || run_limit_))
        throw InputError("--min-runs and --max-runs bound --precision or --until-clear. Without one, give --runs.");
    if (until_clear_ && metrics_.empty())
        throw InputError("--until-clear needs the metric to watch, such as --metric win_rate");
    if (has_rule) {
        plan.most = run_limit_.value_or(runs_.value_or(std::max(default_max_runs, min_runs_.value_or(0))));
        plan.least = min_runs_.value_or(std::min(default_min_runs, plan.most));
        if (plan.least > plan.most) throw InputError("--min-runs is above the most runs");
    }
    if (shard_.empty()) return plan;
    const std::size_t slash = std::min(shard_.find('/'), shard_.size() - 1);
    plan.shard = parse_integer(shard_.substr(0, slash)).value_or(0);
    plan.shards = parse_integer(shard_.substr(slash + 1)).value_or(0);
    if (plan.shard < 1 || plan.shard > plan.shards || plan.shards > max_shards)
        throw InputError(fmt::format("--shard must be I/N with I from 1 to N, such as 2/8, not '{}'", shard_));
    if (has_rule)
        throw InputError(
            "a shard cannot see the others' runs, so it cannot have a stopping rule. Give --runs, or use mpirun.");
    if (output_.results.empty()) throw InputError("a shard is only of use to merge. Add --results F.json.");
    return plan;
}

// Its name is the study's own, so it never takes the place of another's.
Path StudyCommand::progress_file() const {
    if (!resume_.value_or("").empty()) return *resume_;
    if (!output_.results.empty()) return output_.results;
    return fmt::format("npcsim-{}-{}.json", study.results.fingerprint.substr(0, 8), study.first_seed());
}

void StudyCommand::prepare(bool leads) {
    VariantLoader loader(output_.quiet);
    Results& results = study.results;
    const std::string own_arguments = add_variants(loader);
    results.command = fmt::format("npcsim {}{}{}", word(results.kind), arguments_for(input.inputs()), own_arguments);
    for (const std::string& metric : metrics_) {
        if (std::none_of(results.variants.begin(), results.variants.end(),
                         [&](const Variant& variant) { return variant.find(metric); }))
            find_metric(results.variants[0].metrics, metric, "--metric");
        if (std::find(results.chosen_metrics.begin(), results.chosen_metrics.end(), metric) !=
            results.chosen_metrics.end())
            continue;
        results.chosen_metrics.push_back(metric);
        results.command += " --metric " + shell_word(metric);
    }
    if (leads) output_.check(loader.files());
    // Only --results may take the place of the runs that it goes on from.
    if (resume_) check_outputs({output_.csv, output_.junit, output_.html}, {progress_file()});
    // Without the file there is nothing to go on from, which lets a requeued job always say --resume.
    if (!resume_ || (resume_->empty() && !std::filesystem::exists(progress_file()))) return;
    const Results kept = results_from_text(read_file(progress_file()), progress_file().string());
    check_same_study(results, "this command", kept, progress_file().string());
    results.merge(kept);
}

ExitCode StudyCommand::run() {
    Crew crew(engine_, output_.quiet);
    const RunPlan runs = plan();
    crew.all_or_none([&] { prepare(crew.leads()); });
    StudyBackground background;
    try {
        run_plan(study, runs, crew.pool());
        if (crew.leads() && !output_.html.empty())
            background = background_of(study, input.inputs(), crew.pool().for_each);
        stop_if_interrupted();
    } catch (const Interrupted&) {
        // Whole results are never given up for a part of them.
        const bool is_taken = !resume_ && std::filesystem::exists(progress_file());
        const Path kept = is_taken ? unused_path(progress_file()) : progress_file();
        if (crew.leads()) write_file(kept, results_to_text(study.results));
        throw Interrupted(
            fmt::format("{} finished runs are kept in {}. To go on, run the same command with --resume{}.",
                        study.results.done.size(), kept.string(), is_taken ? ' ' + shell_word(kept.string()) : ""));
    }
    crew.clear_progress();
    if (!crew.leads()) return ExitCode::fine;
    const ExitCode code = output_.present(study.results, background);
    if (resume_ && resume_->empty() && output_.results.empty()) std::filesystem::remove(progress_file());
    return code;
}

} // namespace npcsim::cli
