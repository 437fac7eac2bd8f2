#include "jobs.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "formats/output/wording.hpp"
#include "frames.hpp"
#include "ops/diff.hpp"
#include "ops/fit.hpp"
#include "ops/replay.hpp"
#include "ops/reports/answers.hpp"
#include "ops/run.hpp"
#include "ops/studies.hpp"
#include "study/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::python {
namespace {

struct Report {
    Value fields;
    bool ok = true;
    std::string answer;
    Value details{};

    py::object operator()() const {
        py::dict report;
        report["fields"] = python_object(fields);
        report["ok"] = ok;
        report["answer"] = python_message(answer);
        report["details"] = python_object(details);
        return report;
    }
};

bool wants_meter(const Options& options) { return !options.choice("--by", {"skill"}).empty(); }

ops::RunRequest run_request(const Options& options) {
    ops::RunRequest request{
        .inputs = options.inputs(),
        .from = options.text("--from"),
        .at = {options.number("--at-tick", 0, max_ticks), options.text("--at")},
        .paranoid = options.flag("--paranoid"),
        .meter = wants_meter(options),
        .record = options.text("--record"),
        .detail = from_word<Detail>(options.choice("--detail", {"state", "hash"})).value_or(Detail::state),
        .events = options.text("--events"),
        .csv = options.text("--csv")};
    const bool has_world = options.has("scenario") || request.inputs.bare;
    if (options.has("--detail") && request.record.empty())
        throw InputError("--detail says what to record. Add --record F.npcr.");
    if (request.at.is_given() && request.from.empty())
        throw InputError("--at is a moment of a recording. Add --from F.npcr.");
    if (has_world && !request.from.empty())
        throw InputError("--from takes its world from the recording. Change that with --tuning or --set.");
    if (!has_world && request.from.empty()) throw InputError("give a scenario, or a recording as from_");
    return request;
}

MakeResult run_work(const Options& options, const ops::Context& context) {
    const ops::RunResult done = ops::run(run_request(options), context);
    std::string answer = fmt::format("{} at {}", word(done.summary.outcome),
                                     tick_text(done.summary.ticks, done.scenario->content->run.tick_ms));
    for (const Verdict& verdict : done.verdicts) {
        if (!verdict.met) answer += "\nexpectation failed: " + verdict.describe();
    }
    return [report = Report{json_of(done), done.meets_expectations(), answer},
            run = FinishedRun{done.history, done.summary.ticks}] {
        py::object made = report();
        made["details"] = FinishedRun(run);
        return made;
    };
}

ops::StudyRequest study_request(const Options& options) {
    return {.inputs = options.inputs(),
            .metrics = options.texts("--metric"),
            .count = {options.number("--runs", 1, max_runs), options.number("--min-runs", 2, max_runs),
                      options.number("--max-runs", 2, max_runs), options.text("--precision"),
                      options.flag("--until-clear"), options.text("--shard")},
            .resume = options.optional_path("--resume"),
            .outputs = {options.text("--results"), options.text("--csv"), options.text("--junit")},
            .meter = wants_meter(options),
            .losses = !options.choice("--why", {"lose"}).empty()};
}

/// The names of the metrics that the command line prints: one list for a batch, and one for each tuning.
Value key_metric_names(const ops::StudyResult& done) {
    const KeyMetrics key_metrics(done.results);
    Value::List lists;
    const auto add = [&](const Value& metrics) {
        Value::List names;
        for (const Value::Member* metric : key_metrics.of(metrics)) names.emplace_back(metric->name);
        lists.emplace_back(std::move(names));
    };
    if (done.results.kind == StudyKind::batch) add(done.report["metrics"]);
    if (done.results.kind != StudyKind::compare) return lists;
    for (const Value& tuning : done.report["tunings"].list()) add(tuning["metrics"]);
    return lists;
}

MakeResult study_result(ops::StudyResult done) {
    std::vector<std::string> lines = answers_of(done.report);
    if (!done.results.stop.is_null()) lines.push_back(stop_text(done.results.stop));
    for (const TestResult& test : done.expectations) {
        if (test.kind != TestResult::Kind::passed) lines.push_back("expectation failed: " + test.report);
    }
    Report report{{}, done.meets_expectations(), fmt::to_string(fmt::join(lines, "\n")), key_metric_names(done)};
    report.fields = std::move(done.report);
    return [report = std::move(report), results = std::make_shared<const Results>(std::move(done.results))] {
        py::object made = report();
        if (results->kind != StudyKind::sweep) return made;
        // The report's points have only the leading metrics, and the JSON's have all. Converting a large sweep takes
        // seconds, so it too gives way to other threads and to Ctrl-C.
        py::list points;
        for (const Variant& variant : results->variants) {
            Value point;
            without_gil([&] { point = point_tree(variant, results->done.size()); });
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            points.append(python_object(point));
        }
        made["fields"]["points"] = points;
        return made;
    };
}

MakeResult batch_work(const Options& options, const ops::Context& context) {
    ops::StudyResult done = ops::batch(study_request(options), context);
    if (options.has("--junit") && done.expectations.empty())
        context.warn("the scenario has no [expect], so the report of --junit checks nothing. Add an expectation.");
    return study_result(std::move(done));
}

MakeResult compare_work(const Options& options, const ops::Context& context) {
    const ops::Tunings tunings{options.texts("tunings"), options.texts("--try")};
    return study_result(ops::compare({study_request(options), tunings, options.text("--baseline")}, context));
}

MakeResult sweep_work(const Options& options, const ops::Context& context) {
    const ops::SweepRequest request{study_request(options), options.texts("--vary"), options.flag("--one-at-a-time"),
                                    options.flag("--pivot")};
    return study_result(ops::sweep(request, context));
}

MakeResult weights_work(const Options& options, const ops::Context& context) {
    return study_result(ops::weights({study_request(options), options.texts("--vary")}, context));
}

MakeResult tune_work(const Options& options, const ops::Context& context) {
    if (options.has("--with") && !options.flag("--each"))
        throw InputError("--with gives each row runs of its own. Add --each, or use --set.");
    ops::TuneRequest request{options.inputs(), options.text("--vary"), options.text("--target")};
    request.tolerance = options.text("--tolerance", request.tolerance);
    request.allow_missing = options.text("--allow-missing", request.allow_missing);
    for (const char* name : {"--runs", "--max-runs"})
        request.max_runs = options.number(name, 1, ops::max_tune_runs).value_or(request.max_runs);
    request.output = options.text("--output");
    request.resume = options.optional_path("--resume");
    request.csv = options.text("--csv");
    if (!options.flag("--each")) {
        const ops::TuneResult done = ops::tune(request, context);
        return Report{json_of(done), done.is_found(), done.answer()};
    }
    const ops::FitResult done = ops::fit({request, options.texts("--with")}, context);
    return Report{json_of(done), done.fitted_count() == std::ssize(done.rows),
                  fmt::format("{} of {} fitted, and confirmed on fresh seeds.", grouped(done.fitted_count()),
                              counted(std::ssize(done.rows), "row"))};
}

/// The details are the messages of the recordings that could not be checked.
MakeResult replay_work(const Options& options, const ops::Context& context) {
    const std::vector<std::string> names = options.texts("recordings");
    if (names.empty()) throw InputError("name a recording, or a folder of them");
    const ops::ReplayResult done = ops::replay(
        {{names.begin(), names.end()}, options.flag("--current"), options.flag("--update"), options.text("--junit")},
        context);
    std::string answer = fmt::format("{} of {} passed.\n", done.count(TestResult::Kind::passed),
                                     counted(std::ssize(done.recordings), "recording"));
    std::string errors;
    for (const ops::ReplayedRecording& one : done.recordings) {
        if (one.verdict.kind == TestResult::Kind::passed && !one.is_updated) continue;
        (one.verdict.kind == TestResult::Kind::error ? errors : answer) +=
            one.verdict.report + (one.verdict.report.ends_with('\n') ? "" : "\n");
    }
    return [report = Report{json_of(done), done.all_passed(), answer}, errors] {
        py::object made = report();
        made["details"] = python_message(errors);
        return made;
    };
}

MakeResult diff_work(const Options& options, const ops::Context& context) {
    const ops::DiffResult done = ops::diff({options.text("a"), options.text("b")}, context);
    return Report{json_of(done), done.diff.same(), done.text};
}

} // namespace

BackgroundJob::Work work_of_command(const std::string& name) {
    const std::map<std::string, MakeResult (*)(const Options&, const ops::Context&)> commands{
        {"run", run_work},         {"batch", batch_work}, {"compare", compare_work}, {"sweep", sweep_work},
        {"weights", weights_work}, {"tune", tune_work},   {"replay", replay_work},   {"diff", diff_work}};
    return commands.at(name);
}

} // namespace npcsim::python
