#include "commands/study_command.hpp"

#include "commands/cluster.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/answers.hpp"
#include "pages/page.hpp"
#include "text/progress_bar.hpp"
#include "text/study_text.hpp"
#include "text/terminal.hpp"

namespace npcsim::cli {

bool with_study_context(const EngineOptions& engine, bool quiet, Progress progress,
                        const std::function<void(const ops::Context&)>& job) {
    const std::unique_ptr<Cluster> cluster = join_cluster();
    ops::Context context = engine.context(quiet);
    context.cluster = cluster.get();
    if (!context.is_first_process()) mute_output();
    ProgressBar bar;
    if (!quiet && (progress == Progress::always || ProgressBar::can_be_shown()))
        context.progress = std::bind_front(&ProgressBar::show, &bar);
    if (!quiet) context.status = std::bind_front(&ProgressBar::print, &bar);
    job(context);
    return context.is_first_process();
}

void StudyOutputOptions::declare(Arguments& arguments, bool has_expectations) {
    files.html.render = report_page;
    arguments.output("--results", files.results, "F.json", "Write the exact sums, which merge and --resume read");
    arguments.output("--csv", files.csv, "F.csv", "Write every metric, or else the table asked for, as CSV");
    arguments.page("--html", files.html.path, "Write a report with charts, as one page that works offline");
    if (has_expectations)
        arguments.output("--junit", files.junit, "F.xml", "Write the expectations' results for a CI system");
    arguments.flag("--json", json, "Print every metric, as JSON");
    arguments.flag("--quiet", quiet, "Print no summary, progress or warnings");
}

ExitCode StudyOutputOptions::print(const ops::StudyResult& result) const {
    if (json) {
        ops::write_json(result, print_json_piece);
        print_json_piece("\n");
    } else if (!quiet) {
        print_text(study_text(result.report, result.results));
        if (result.meets_expectations() && !result.expectations.empty())
            print_text('\n' + counted(std::ssize(result.expectations), "expectation") + " met.\n");
        const Value no_metrics = Value::Object{};
        const MemberIndex metrics(result.expectations.empty() ? no_metrics : result.report["metrics"]);
        for (const TestResult& test : result.expectations) {
            if (test.kind == TestResult::Kind::passed && metrics[test.name]["missing"].integer() > 0)
                print_line(test.report);
        }
    }
    if (!files.junit.empty() && result.expectations.empty() && !quiet)
        report("warning", "the scenario has no [expect], so the report of --junit checks nothing. Add an expectation.");
    for (const TestResult& test : result.expectations) {
        if (test.kind != TestResult::Kind::passed) report("expectation failed", test.report);
    }
    return result.meets_expectations() ? ExitCode::fine : ExitCode::differs;
}

void StudyCommand::declare(Arguments& arguments) {
    input.declare(arguments);
    arguments.number("--runs", count_.runs, 1, max_runs,
                     "How many seeds to run, from --seed on (default: 100); with a stopping rule, the most");
    arguments.texts("--metric", metrics_, "NAME", "A metric to lead with, and for a stopping rule to watch");
    arguments.text("--precision", count_.precision, "1%",
                   "Run until the 95% interval is the mean ± this share, or this amount");
    if (kind_ == StudyKind::compare)
        arguments.flag("--until-clear", count_.until_clear, "Run until every tuning has a verdict on --metric");
    arguments.number("--min-runs", count_.min_runs, 2, max_runs, "The fewest runs of a stopping rule (default: 32)");
    arguments.number("--max-runs", count_.max_runs, 2, max_runs, "The most runs of a stopping rule (default: 32768)");
    arguments.text("--shard", count_.shard, "I/N", "Do only part I of N, from 1, for merge to join");
    arguments.optional_text("--resume", resume_, "[F.json]", "Go on from the runs that an interrupted command kept");
    arguments.watch();
    arguments_ = &arguments;
    engine_.declare(arguments);
    output_.declare(arguments, kind_ == StudyKind::batch);
}

ops::StudyRequest StudyCommand::request() const {
    return {.inputs = input.inputs(),
            .metrics = metrics_,
            .count = count_,
            .resume = resume_,
            .always_keeps_runs = !arguments_->is_given("--watch"),
            .outputs = output_.files,
            .meter = !by.empty(),
            .losses = !why.empty()};
}

ExitCode StudyCommand::run() {
    ops::StudyResult result;
    const bool reports = with_study_context(engine_, output_.quiet, Progress::on_a_terminal,
                                            [&](const ops::Context& context) { result = run_study(context); });
    return reports ? output_.print(result) : ExitCode::fine;
}

} // namespace npcsim::cli
