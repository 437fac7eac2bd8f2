#include "ops/support/study_job.hpp"

#include "core/error.hpp"
#include "ops/reports/study_csv.hpp"
#include "ops/support/shell_words.hpp"
#include "settings/numbers.hpp"
#include "study/report.hpp"
#include "study/results_file.hpp"
#include "study/runner/stopping.hpp"

#include <fmt/format.h>

namespace npcsim::ops {
namespace {

constexpr std::int64_t default_runs = 100;
constexpr std::int64_t default_min_runs = 32;
constexpr std::int64_t default_max_runs = 32'768;

void read_shard(const StudyRequest& request, RunPlan& plan) {
    const std::string& shard = request.count.shard;
    const std::size_t slash = std::min(shard.find('/'), shard.size() - 1);
    plan.shard = parse_integer(shard.substr(0, slash)).value_or(0);
    plan.shards = parse_integer(shard.substr(slash + 1)).value_or(0);
    if (plan.shard < 1 || plan.shard > plan.shards || plan.shards > max_shards)
        throw InputError(fmt::format("--shard must be I/N with I from 1 to N, such as 2/8, not '{}'", shard));
    if (plan.precision || plan.until_clear)
        throw InputError(
            "a shard cannot see the others' runs, so it cannot have a stopping rule. Give --runs, or use mpirun.");
    if (request.outputs.results.empty()) throw InputError("a shard is only of use to merge. Add --results F.json.");
}

RunPlan plan_of(const StudyRequest& request) {
    const RunCount& count = request.count;
    RunPlan plan{0, count.runs.value_or(default_runs), std::nullopt, count.until_clear};
    if (!count.precision.empty()) plan.precision = Margin::parse(count.precision, "--precision");
    const bool has_rule = plan.precision || count.until_clear;
    if (!has_rule && (count.min_runs || count.max_runs))
        throw InputError("--min-runs and --max-runs bound --precision or --until-clear. Without one, give --runs.");
    if (count.until_clear && request.metrics.empty())
        throw InputError("--until-clear needs the metric to watch, such as --metric win_rate");
    if (has_rule) {
        plan.max_runs =
            count.max_runs.value_or(count.runs.value_or(std::max(default_max_runs, count.min_runs.value_or(0))));
        plan.min_runs = count.min_runs.value_or(std::min(default_min_runs, plan.max_runs));
        if (plan.min_runs > plan.max_runs) throw InputError("--min-runs is above the most runs");
    }
    if (!count.shard.empty()) read_shard(request, plan);
    return plan;
}

void choose_metrics(const std::vector<std::string>& metrics, Results& results) {
    for (const std::string& metric : metrics) {
        const auto has_it = [&](const Variant& variant) { return variant.find(metric).has_value(); };
        if (std::ranges::none_of(results.variants, has_it))
            find_metric(results.variants[0].metrics, metric, "--metric");
        if (std::ranges::count(results.chosen_metrics, metric) > 0) continue;
        results.chosen_metrics.push_back(metric);
        results.command += " --metric " + shell_word(metric);
    }
}

bool names_progress_file(const StudyRequest& request) {
    return !request.resume.value_or("").empty() || !request.outputs.results.empty();
}

/// Where a cancelled study keeps its finished runs. A made-up name has the study's fingerprint in it, so that it never
/// replaces another study's file.
Path progress_file(const StudyRequest& request, const Study& study) {
    if (!request.resume.value_or("").empty()) return *request.resume;
    if (!request.outputs.results.empty()) return request.outputs.results;
    return fmt::format("npcsim-{}-{}.json", study.results.fingerprint.substr(0, 8), study.first_seed());
}

void resume(const StudyRequest& request, Study& study) {
    const Path file = progress_file(request, study);
    // Only the result file may replace the runs that the study goes on from.
    check_outputs({request.outputs.csv, request.outputs.junit, request.outputs.html.path}, {file});
    // A missing file that nobody named is a fresh start, so that a requeued job can always ask to resume.
    if (request.resume->empty() && !std::filesystem::exists(file)) return;
    const Results kept = results_from_text(read_file(file), file.string());
    check_same_study(study.results, "this command", kept, file.string());
    study.results.merge(kept);
}

[[noreturn]] void keep_finished_runs(const StudyRequest& request, const Study& study, const Context& context) {
    const Path file = progress_file(request, study);
    // The runs of a cancelled study never replace a file that the study did not go on from.
    const bool is_taken = !request.resume && std::filesystem::exists(file);
    const Path kept = is_taken ? unused_path(file) : file;
    if (context.is_first_process()) write_file(kept, results_to_text(study.results));
    throw Cancelled(fmt::format("{} finished runs are kept in {}. To go on, run the same command with --resume{}.",
                                study.results.done.size(), kept.string(),
                                is_taken ? ' ' + shell_word(kept.string()) : ""));
}

} // namespace

StudyResult run_study(StudyKind kind, const StudyRequest& request, const Context& context,
                      const AddVariants& add_variants) {
    const RunPlan plan = plan_of(request);
    Study study(kind);
    context.prepare_together([&] {
        VariantLoader loader(context);
        const std::string own_arguments = add_variants(study, loader);
        study.results.command = fmt::format("npcsim {}{}{}", word(kind), arguments_for(request.inputs), own_arguments);
        choose_metrics(request.metrics, study.results);
        if (context.is_first_process()) check_study_outputs(request.outputs, loader.files());
        if (request.resume) resume(request, study);
    });

    StudyBackground background;
    try {
        const WorkerPool pool = context.worker_pool();
        run_plan(study, plan, pool);
        if (context.is_first_process() && !request.outputs.html.path.empty())
            background = background_of(study, request.inputs, pool);
        context.cancel.throw_if_cancelled();
    } catch (const Cancelled&) {
        if (!request.always_keeps_runs && !names_progress_file(request)) throw;
        keep_finished_runs(request, study, context);
    }

    const Path made_up_file = request.resume && !names_progress_file(request) ? progress_file(request, study) : Path();
    StudyResult result = result_of(std::move(study.results));
    if (!context.is_first_process()) return result;
    write_study_outputs(result, request.outputs, background, context.cancel);
    if (!made_up_file.empty()) std::filesystem::remove(made_up_file);
    return result;
}

StudyResult result_of(Results results) {
    StudyResult result{std::move(results), {}, {}};
    result.report = report_of(result.results);
    for (const auto& [verdict, where] : judge(result.results)) {
        result.expectations.push_back(
            {verdict.expectation->row, verdict.met ? TestResult::Kind::passed : TestResult::Kind::failure,
             fmt::format("{}: {} ({})", verdict.expectation->origin.describe(), verdict.describe(), where)});
    }
    return result;
}

void check_study_outputs(const StudyOutputs& outputs, const std::vector<Path>& inputs) {
    check_before_work({outputs.results, outputs.csv, outputs.junit, outputs.html.path}, inputs);
}

void write_study_outputs(const StudyResult& result, const StudyOutputs& outputs, const StudyBackground& background,
                         CancelToken cancel) {
    const Results& results = result.results;
    FileContents files;
    if (!outputs.results.empty()) files.emplace_back(outputs.results, results_to_text(results));
    if (!outputs.csv.empty()) files.emplace_back(outputs.csv, study_csv(result.report, results.kind));
    if (!outputs.junit.empty())
        files.emplace_back(outputs.junit, to_junit("npcsim batch " + results.title, result.expectations));
    if (!outputs.html.path.empty())
        files.emplace_back(outputs.html.path, outputs.html.render(study_page_data(result.report, results, background)));
    write_outputs(files, cancel);
}

} // namespace npcsim::ops
