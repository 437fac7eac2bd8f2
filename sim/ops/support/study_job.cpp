#include "ops/support/study_job.hpp"

#include "core/error.hpp"
#include "formats/tables/workbook_writer.hpp"
#include "metrics/run_story.hpp"
#include "ops/reports/page_parts.hpp"
#include "ops/reports/study_csv.hpp"
#include "ops/support/kept_runs.hpp"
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

/// How many seeds to run: a fixed number, or as many between two bounds as a stopping rule needs.
RunPlan plan_of(const StudyRequest& request) {
    const RunCount& count = request.count;
    RunPlan plan{.min_runs = 0,
                 .max_runs = count.runs.value_or(default_runs),
                 .precision = {},
                 .until_clear = count.until_clear};
    if (!count.precision.empty()) plan.precision = Margin::parse(count.precision, "--precision");
    const bool has_stopping_rule = plan.precision || count.until_clear;
    if (!has_stopping_rule && (count.min_runs || count.max_runs))
        throw InputError("--min-runs and --max-runs bound --precision or --until-clear. Without one, give --runs.");
    if (count.until_clear && request.metrics.empty())
        throw InputError("--until-clear needs the metric to watch, such as --metric win_rate");
    if (has_stopping_rule) {
        // With a stopping rule, --runs is another name for --max-runs.
        const std::optional<std::int64_t> most_runs = count.max_runs ? count.max_runs : count.runs;
        plan.max_runs = most_runs.value_or(std::max(default_max_runs, count.min_runs.value_or(0)));
        plan.min_runs = count.min_runs.value_or(std::min(default_min_runs, plan.max_runs));
        if (plan.min_runs > plan.max_runs) throw InputError("--min-runs is above the most runs");
    }
    if (!count.shard.empty()) read_shard(request, plan);
    return plan;
}

/// Stores the `--metric` names, each once. Throws InputError for a metric that no variant has.
void choose_metrics(const std::vector<std::string>& metrics, Results& results) {
    std::set<std::string_view> seen;
    for (const std::string& metric : metrics) {
        const auto has_it = [&](const Variant& variant) { return variant.find(metric).has_value(); };
        if (std::ranges::none_of(results.variants, has_it))
            find_metric(results.variants[0].metrics.infos(), metric, "--metric"); // throws, and suggests a name
        if (!seen.insert(metric).second) continue;
        results.chosen_metrics.push_back(metric);
        results.command += " --metric " + shell_word(metric);
    }
}

/// Notes what else the request asks.
void ask_questions(const StudyRequest& request, Study& study) {
    Results& results = study.results;
    if (request.meter && (results.kind == StudyKind::sweep || results.questions.weights))
        throw InputError("only run, batch and compare have a meter");
    if (request.losses && results.kind != StudyKind::batch) throw InputError("only batch can say why runs are lost");
    if (request.meter && request.losses && !request.outputs.csv.empty())
        throw InputError("--csv holds one table. Give --by skill or --why lose with it, or use --json for both.");
    results.questions.meter = request.meter;
    results.questions.losses = request.losses;
    results.questions.death_is_loss = request.losses && !can_be_lost(*study.content_of(0));
    results.command += fmt::format("{}{}", request.meter ? " --by skill" : "", request.losses ? " --why lose" : "");
}

/// Makes the report and checks the expectations. `StudyResult::results` is left empty, to save a copy.
StudyResult summarise(const Results& results) {
    StudyResult result{{}, report_of(results), {}};
    for (const auto& [verdict, where] : judge(results)) {
        result.expectations.push_back(
            {verdict.expectation->row, verdict.met ? TestResult::Kind::passed : TestResult::Kind::failure,
             fmt::format("{}: {} ({})", verdict.expectation->origin.describe(), verdict.describe(), where)});
    }
    return result;
}

} // namespace

StudyResult run_study(StudyKind kind, const StudyRequest& request, const Context& context,
                      const AddVariants& add_variants) {
    const RunPlan plan = plan_of(request);
    VariantLoader loader(context);
    Study study(kind);
    KeptRuns kept(request, study, context);
    // Under MPI every process runs this function, but only the first one writes files.
    context.prepare_together([&] {
        const std::string own_arguments = add_variants(study, loader);
        loader.warn_of_unread_changes();
        study.results.command =
            fmt::format("npcsim {}{}{}", study.results.command_name(), arguments_for(request.inputs), own_arguments);
        choose_metrics(request.metrics, study.results);
        ask_questions(request, study);
        if (context.is_first_process()) check_study_outputs(request.outputs, loader.files());
        if (!request.outputs.html.path.empty() || !request.outputs.results.empty())
            study.results.about = about_scenario(*study.content_of(0), request.inputs, loader.messages());
        if (request.resume) kept.resume(plan.own_seeds(study));
    });

    StudyResult result;
    try {
        kept.add_runs([&](const WorkerPool& pool) { run_plan(study, plan, pool); });
        loader.warn_of_placeholders(study.results);
        StudyPageExtras page_extras;
        if (context.is_first_process() && !request.outputs.html.path.empty())
            page_extras = page_extras_of(study, context.worker_pool());
        study.release_scenarios();
        result = report_and_write(study.results, context.is_first_process() ? request.outputs : StudyOutputs{},
                                  page_extras, context.cancel);
    } catch (const Cancelled&) {
        throw Cancelled(kept.save());
    } catch (const InputError&) {
        // A signal that interrupts a write to a pipe shows up as an error of that write.
        if (context.cancel.is_cancelled()) throw Cancelled(kept.save());
        throw;
    }
    kept.discard();
    result.results = std::move(study.results);
    return result;
}

void check_study_outputs(const StudyOutputs& outputs, const std::vector<Path>& inputs) {
    check_before_work({outputs.results, outputs.csv, outputs.junit, outputs.html.path}, inputs);
}

StudyResult report_and_write(const Results& results, const StudyOutputs& outputs, const StudyPageExtras& page_extras,
                             CancelToken cancel) {
    cancel.throw_if_cancelled();
    StudyResult result = summarise(results);
    FileContents files;
    if (!outputs.results.empty()) files.emplace_back(outputs.results, results_to_text(results));
    if (!outputs.csv.empty())
        files.emplace_back(outputs.csv, table_bytes_for(outputs.csv, study_csv(result.report, results)));
    if (!outputs.junit.empty())
        files.emplace_back(outputs.junit, to_junit("npcsim batch " + results.title, result.expectations));
    if (!outputs.html.path.empty())
        files.emplace_back(outputs.html.path,
                           outputs.html.render(study_page_data(result.report, results, page_extras)));
    write_files(files, cancel);
    return result;
}

} // namespace npcsim::ops
