#include "ops/studies.hpp"
#include "formats/output/wording.hpp"
#include "job.hpp"
#include "ops/fit.hpp"
#include "ops/gate.hpp"
#include "ops/reports/gate_report.hpp"
#include "ops/tune.hpp"
#include "study/report.hpp"
#include "study/stats/comparison.hpp"

namespace npcsim::api {
namespace {

static_assert(index_of(Verdict::higher) == index_of(Shift::higher) && count_of<Shift> == 4,
              "the API has every verdict, in order");
static_assert(index_of(TuneOutcome::no_value) + 1 == count_of<Tuned::Outcome>, "the API has every outcome, in order");

ops::StudyRequest study_request(const StudyRequest& request) {
    check_range("runs", request.runs, 1, max_runs);
    check_range("min_runs", request.min_runs, 2, max_runs);
    if (request.resume && request.results.empty())
        throw InputError("resume goes on from the file `results`. Name that file.");
    return {.inputs = inputs_of(request.scenario, request.options),
            .metrics = request.metrics,
            .count = {.runs = request.runs, .min_runs = request.min_runs, .precision = request.precision},
            .resume = request.resume ? std::optional(Path()) : std::nullopt,
            .outputs = {.results = request.results, .csv = request.csv}};
}

Estimate estimate_from(const Value& tree) {
    return {number_or_none(tree["mean"]), number_or_none(tree["low"]), number_or_none(tree["high"]),
            tree["runs"].integer(), tree["missing"].integer()};
}

Distribution distribution_from(const Value& tree) {
    const auto number = [&](const char* name) { return number_or_none(tree[name]); };
    return {estimate_from(tree), number("sd"),  number("min"), number("p5"), number("p25"),
            number("p50"),       number("p75"), number("p95"), number("max")};
}

Difference difference_from(const Value& tree) {
    const auto number = [&](const char* name) { return number_or_none(tree[name]); };
    return {.baseline = number("baseline"),
            .mean = number("mean"),
            .delta = number("delta"),
            .low = number("low"),
            .high = number("high"),
            .change = number("change"),
            .pairs = tree["pairs"].integer(),
            .verdict = static_cast<Verdict>(from_word<Shift>(tree["verdict"].text()).value())};
}

template <class T> std::map<std::string, T> by_name(const Value& object, T (*convert)(const Value&)) {
    std::map<std::string, T> converted;
    for (const auto& [name, value] : object.object()) converted.emplace(name, convert(value));
    return converted;
}

std::vector<LossGroup> losses_in(const Value& report) {
    std::vector<LossGroup> groups;
    if (report["losses"].is_null()) return groups;
    for (const Value& group : report["losses"]["groups"].list())
        groups.push_back({text_or_empty(group["who"]), text_or_empty(group["killer"]), text_or_empty(group["skill"]),
                          group["runs"].integer(), group["time_ms"]["p50"].integer(),
                          number_or_none(group["boss_hp_percent"]["p50"]), group["seed"].integer(),
                          group["text"].text()});
    return groups;
}

ops::TuneRequest tune_request(const TuneRequest& request) {
    check_range("max_runs", request.max_runs, 1, ops::max_tune_runs);
    return {.inputs = inputs_of(request.scenario, request.options),
            .vary = request.vary,
            .target = request.target,
            .tolerance = request.tolerance,
            .max_runs = request.max_runs,
            .output = request.output,
            .allow_missing = request.allow_missing,
            .resume = request.resume.empty() ? std::nullopt : std::optional(request.resume)};
}

TuneResult tune_result(const Tuned& search, const Axis& axis, std::string answer) {
    TuneResult result{.outcome = static_cast<TuneOutcome>(search.outcome), .answer = std::move(answer)};
    if (search.best) result.best = estimate_from(search.best->estimate);
    if (result.outcome != TuneOutcome::confirmed) return result;
    result.value = static_cast<double>(search.best->place) / static_cast<double>(axis.span->divisor);
    result.assignment = axis.assignment(axis.span->at(search.best->place));
    return result;
}

} // namespace

BatchResult batch(const BatchRequest& request, const Context& context) {
    const auto job = [&](const ops::Context& inner) {
        ops::StudyRequest study = study_request(request);
        study.meter = request.meter;
        study.losses = request.losses;
        return ops::batch(study, inner);
    };
    return run_job(context, job, [](const ops::StudyResult& done, const Value& report) {
        return BatchResult{{done.results.done.size()},
                           by_name(report["metrics"], distribution_from),
                           expectations_in(report),
                           meter_in(report),
                           losses_in(report)};
    });
}

CompareResult compare(const CompareRequest& request, const Context& context) {
    const auto job = [&](const ops::Context& inner) {
        ops::CompareRequest compared{study_request(request), {.tries = request.tries}, request.baseline.string()};
        compared.study.meter = request.meter;
        compared.study.count.until_clear = request.until_clear;
        for (const Path& file : request.tunings) compared.tunings.files.push_back(file.string());
        return ops::compare(compared, inner);
    };
    return run_job(context, job, [](const ops::StudyResult& done, const Value& report) {
        CompareResult result{{done.results.done.size()}};
        for (const Value& tuning : report["tunings"].list())
            result.tunings.push_back(
                {tuning["name"].text(), by_name(tuning["metrics"], difference_from), meter_in(report, tuning["name"])});
        return result;
    });
}

SweepResult sweep(const SweepRequest& request, const Context& context) {
    const auto job = [&](const ops::Context& inner) {
        return ops::sweep({study_request(request), request.vary, request.one_at_a_time, request.pivot}, inner);
    };
    return run_job(context, job, [](const ops::StudyResult& done, const Value& report) {
        SweepResult result{{done.results.done.size()}};
        for (const Variant& variant : done.results.variants) {
            const Value point = point_tree(variant, result.runs);
            result.points.push_back({by_name(point["values"], cell_text), by_name(point["metrics"], estimate_from)});
        }
        if (report["pivot"].is_null()) return result;
        for (const Value& one : report["pivot"]["outliers"].list())
            result.outliers.push_back(
                {one["who"].text(), one["level"].number(), number_or_none(one["ratio"]), one["text"].text()});
        return result;
    });
}

WeightsResult weights(const WeightsRequest& request, const Context& context) {
    const auto job = [&](const ops::Context& inner) {
        return ops::weights({study_request(request), request.vary}, inner);
    };
    return run_job(context, job, [](const ops::StudyResult& done, const Value& report) {
        WeightsResult result{{done.results.done.size()}};
        for (const Value& row : report["weights"].list()) {
            const auto number = [&](const char* name) { return number_or_none(row[name]); };
            result.weights.push_back({row["key"].text(), number("delta"), number("low"), number("high"),
                                      number("worth"), number("worth_low"), number("worth_high"),
                                      row["missing"].integer()});
        }
        return result;
    });
}

TuneResult tune(const TuneRequest& request, const Context& context) {
    const auto job = [&](const ops::Context& inner) { return ops::tune(tune_request(request), inner); };
    return run_job(context, job, [](const ops::TuneResult& done, const Value&) {
        return tune_result(done.search, done.axis, done.answer());
    });
}

FitResult fit(const FitRequest& request, const Context& context) {
    const auto job = [&](const ops::Context& inner) { return ops::fit({tune_request(request), request.with}, inner); };
    return run_job(context, job, [](const ops::FitResult& done, const Value&) {
        FitResult result;
        for (const ops::FittedRow& row : done.rows)
            result.rows[row.row] = tune_result(row.search, row.axis, row.answer());
        return result;
    });
}

GateResult gate(const GateRequest& request, const Context& context) {
    static_assert(index_of(Standing::missed) == index_of(npcsim::Standing::missed),
                  "the API has every standing, in order");
    const auto job = [&](const ops::Context& inner) {
        check_range("max_runs", request.max_runs, 2, max_runs);
        return ops::gate({.scenarios = request.scenarios,
                          .changes = inputs_of({}, request.options),
                          .against = request.against,
                          .max_runs = request.max_runs},
                         inner);
    };
    return run_job(context, job, [](const ops::GateResult& done, const Value&) {
        return GateResult{static_cast<Standing>(done.standing()), ops::gate_markdown(done)};
    });
}

} // namespace npcsim::api
