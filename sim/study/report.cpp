#include "study/report.hpp"

#include "formats/io/json.hpp"
#include "formats/output/wording.hpp"
#include "study/stats/comparison.hpp"
#include "study/stats/losses.hpp"
#include "study/stats/meter_rows.hpp"
#include "study/stats/pivot.hpp"
#include "study/stats/sensitivity.hpp"
#include "study/stats/weights.hpp"

#include <fmt/format.h>
#include <set>

namespace npcsim {
namespace {

/// The runs with the lowest, the median and the highest value.
std::array<std::pair<const char*, SeededValue>, 3> example_runs(const Sample& sample) {
    return {
        {{"lowest", sample.percentile(0)}, {"median", sample.percentile(50)}, {"highest", sample.histogram.highest}}};
}

Value estimate_with(const Moments& moments, const MetricInfo& info, std::int64_t runs,
                    std::optional<Interval> interval) {
    Value tree = Value::Object{{"mean", or_null(mean_of(moments, info))}};
    add_interval(tree, "low", "high", interval);
    tree.add("runs", moments.count).add("missing", runs - moments.count);
    return tree;
}

Value distribution_tree(const Variant& variant, std::size_t metric, std::int64_t runs) {
    const Sample& sample = variant.samples[metric];
    const MetricInfo& info = variant.metrics[metric];
    Value tree = estimate_tree(variant, info.name, runs);
    const bool has_runs = sample.moments.count > 0;
    const std::optional<double> variance = variance_of(sample.moments, info);
    tree.add("sd", variance ? Value(std::sqrt(*variance)) : Value());
    for (const auto& [name, percent] :
         {std::pair{"min", 0}, {"p5", 5}, {"p25", 25}, {"p50", 50}, {"p75", 75}, {"p95", 95}}) {
        tree.add(name, has_runs ? value_of(sample.percentile(percent).value, info) : Value());
    }
    Value seeds;
    for (const auto& [name, run] : example_runs(sample)) seeds.add(name, has_runs ? Value(run.seed) : Value());
    return tree.add("max", value_of(sample.histogram.highest.value, info)).add("seeds", seeds);
}

Value examples_tree(const Variant& variant, const std::string& metric) {
    Value::List examples;
    const std::optional<std::size_t> i = variant.find(metric);
    if (!i || variant.samples[*i].moments.count == 0) return examples;
    for (const auto& [name, run] : example_runs(variant.samples[*i])) {
        examples.emplace_back(
            Value::Object{{"run", name},
                          {"seed", run.seed},
                          {"value", value_of(run.value, variant.metrics[*i])},
                          {"command", fmt::format("{} --seed {} --record {}.npcr", variant.command, run.seed, name)}});
    }
    return examples;
}

void add_batch(Value& report, const Results& results) {
    const Variant& variant = results.variants[0];
    Value metrics = Value::Object{};
    for (std::size_t i = 0; i < variant.metrics.size(); ++i)
        metrics.add(variant.metrics[i].name, distribution_tree(variant, i, results.done.size()));
    report.add("metrics", std::move(metrics)).add("examples", examples_tree(variant, results.headline_metric()));
    const auto metrics_missing = [&](const std::string& name) {
        return estimate_tree(variant, name, results.done.size())["missing"];
    };
    Value::List judged;
    for (const auto& [verdict, where] : judge(results))
        judged.emplace_back(Value::Object{{"metric", verdict.expectation->row},
                                          {"value", verdict.value},
                                          {"met", verdict.met},
                                          {"of", where},
                                          {"missing", metrics_missing(verdict.expectation->row)}});
    if (!judged.empty()) report.add("expectations", judged);
}

/// A chosen metric that has yet to happen on either side may still differ by as much as its mean may be.
std::optional<Interval> difference_interval(const Contrast& contrast, const Variant& tuning, bool is_chosen) {
    const std::optional<Interval> own =
        is_chosen && contrast.is_unseen() ? tuning.interval(*tuning.find(contrast.info->name)) : std::nullopt;
    if (!own) return t_interval(*contrast.differences, *contrast.info);
    const double reach = own->high - own->low;
    return contrast.info->kind == MetricKind::formula ? own : Interval{-reach, reach};
}

Value contrast_tree(const Contrast& contrast, std::optional<Interval> interval, std::int64_t runs) {
    const MetricInfo& info = *contrast.info;
    const Moments baseline = contrast.baseline != nullptr ? contrast.baseline->moments : Moments{};
    Value tree = Value::Object{{"baseline", or_null(mean_of(baseline, info))},
                               {"mean", or_null(mean_of(contrast.tuned->moments, info))},
                               {"delta", or_null(mean_of(*contrast.differences, info))}};
    add_interval(tree, "low", "high", interval);
    tree.add("verdict", word(contrast.verdict));
    add_interval(tree, "verdict_low", "verdict_high", contrast.strict);
    tree.add("change", or_null(contrast.change()))
        .add("pairs", contrast.differences->count)
        .add("baseline_missing", runs - baseline.count);
    return tree.add("missing", runs - contrast.tuned->moments.count)
        .add("pairing_gain", or_null(contrast.pairing_gain()));
}

void add_comparison(Value& report, const Results& results) {
    const auto significance = [](const Contrast& one) {
        return std::tuple(
            one.is_clear(), one.verdict != Shift::same,
            std::abs(one.change().value_or(one.is_clear() ? std::numeric_limits<double>::infinity() : 0)));
    };
    const std::string headline = results.headline_metric();
    const std::set<std::string_view> chosen(results.chosen_metrics.begin(), results.chosen_metrics.end());
    Value::List tunings;
    for (std::size_t variant = 1; variant < results.variants.size(); ++variant) {
        std::vector<Contrast> contrasts = contrasts_of(results, variant);
        std::stable_sort(contrasts.begin(), contrasts.end(),
                         [&](const Contrast& a, const Contrast& b) { return significance(a) > significance(b); });
        Value metrics = Value::Object{};
        for (const Contrast& contrast : contrasts) {
            const std::optional<Interval> interval =
                difference_interval(contrast, results.variants[variant], chosen.contains(contrast.info->name));
            metrics.add(contrast.info->name, contrast_tree(contrast, interval, results.done.size()));
        }
        const Value& settings = results.settings_that_differ;
        tunings.emplace_back(Value::Object{{"name", results.variants[variant].name},
                                           {"metrics", std::move(metrics)},
                                           {"examples", examples_tree(results.variants[variant], headline)},
                                           {"settings", settings.is<Value::List>() && variant <= settings.list().size()
                                                            ? settings.list()[variant - 1]
                                                            : Value::List{}}});
    }
    report.add("baseline", results.variants[0].name).add("tunings", std::move(tunings));
    if (results.questions.weights && results.variants.size() > 1) report.add("weights", weights_of(results, report));
}

void add_sweep(Value& report, const Results& results) {
    const std::vector<std::string> leading = results.leading_metrics();
    Value::List points;
    for (const Variant& variant : results.variants) {
        Value metrics = Value::Object{};
        for (const std::string& metric : leading) {
            if (variant.find(metric)) metrics.add(metric, estimate_tree(variant, metric, results.done.size()));
        }
        points.emplace_back().add("values", variant.point).add("metrics", std::move(metrics));
    }
    Value sensitivity = Value::Object{};
    for (const std::string& metric : leading) sensitivity.add(metric, rank_keys(results, metric));
    report.add("points", std::move(points)).add("sensitivity", std::move(sensitivity));
    if (!results.questions.pivot.is_null()) report.add("pivot", pivot_of(results));
}

} // namespace

Value report_of(const Results& results) {
    Value report = Value::Object{{"runs", results.done.size()},
                                 {"kind", word(results.kind)},
                                 {"name", results.title},
                                 {"seeds", results.done.text()},
                                 {"metric", results.headline_metric()}};
    if (results.has_boss_and_adds()) report.add("boss", results.boss);
    if (!results.stop.is_null()) report.add("stop", results.stop);
    if (results.shard != 0) report.add("shard", fmt::format("{}/{}", results.shard, results.shards));
    if (results.kind == StudyKind::batch) add_batch(report, results);
    if (results.kind == StudyKind::compare) add_comparison(report, results);
    if (results.kind == StudyKind::sweep) add_sweep(report, results);
    if (results.questions.meter) {
        const Value trees = meter_trees(results);
        for (const auto& [name, rows] : trees.object()) report.add(name, rows);
    }
    if (results.questions.losses) report.add("losses", losses_of(results));
    return report;
}

void add_interval(Value& tree, const char* low, const char* high, std::optional<Interval> interval) {
    tree.add(low, interval ? Value(interval->low) : Value()).add(high, interval ? Value(interval->high) : Value());
}

Value estimate_tree(const Moments& moments, const MetricInfo& info, std::int64_t runs, const IntervalOptions& options) {
    return estimate_with(moments, info, runs, interval_of(moments, info, options));
}

Value estimate_tree(const Variant& variant, std::string_view metric, std::int64_t runs) {
    const std::optional<std::size_t> i = variant.find(metric);
    if (!i) return estimate_with({}, {}, runs, std::nullopt);
    return estimate_with(variant.samples[*i].moments, variant.metrics[*i], runs, variant.interval(*i));
}

Value point_tree(const Variant& variant, std::int64_t runs) {
    Value::Object metrics;
    metrics.reserve(variant.metrics.size());
    for (const MetricInfo& info : variant.metrics.infos())
        metrics.push_back({info.name, estimate_tree(variant, info.name, runs)});
    Value point;
    point.add("values", variant.point).add("metrics", std::move(metrics));
    return point;
}

void write_report_json(const Value& report, const Results& results,
                       const std::function<void(const std::string&)>& write) {
    for (const Value::Member& member : report.object()) {
        write((&member == report.object().data() ? '{' : ',') + to_json(member.name) + ':');
        if (member.name != "points") {
            write(to_json(member.value));
            continue;
        }
        for (const Variant& variant : results.variants)
            write((&variant == results.variants.data() ? '[' : ',') +
                  to_json(point_tree(variant, results.done.size())));
        write("]");
    }
    write("}");
}

std::pair<Verdict, std::string> judge(const Expectation& expectation, const Variant& variant, std::int64_t runs) {
    const std::size_t i = variant.index_of_metric(expectation.row, "expect");
    const Sample& sample = variant.samples[i];
    const std::int64_t missing = runs - sample.moments.count;
    if (expectation.each) {
        if (missing > 0) return {Verdict(expectation, {}), fmt::format("{} of the runs", missing)};
        const auto of_run = [&](const SeededValue& run) {
            return std::pair(Verdict(expectation, value_of(run.value, variant.metrics[i])),
                             fmt::format("seed {}", run.seed));
        };
        return of_run(of_run(sample.percentile(0)).first.met && expectation.max ? sample.histogram.highest
                                                                                : sample.percentile(0));
    }
    Verdict verdict(expectation, or_null(mean_of(sample.moments, variant.metrics[i])));
    if (missing == 0 || missing == runs) return {verdict, "the mean"};
    std::string where =
        fmt::format("the mean of {}; {} more had no value", counted(sample.moments.count, "run"), grouped(missing));
    const double allowed = expectation.missing_percent.value_or(default_missing_percent);
    if (is_censored(missing, runs, allowed)) {
        verdict.met = false;
        where += fmt::format(", and missing_percent allows {}%", allowed);
    }
    return {verdict, where};
}

std::vector<std::pair<Verdict, std::string>> judge(const Results& results) {
    std::vector<std::pair<Verdict, std::string>> verdicts;
    if (results.kind != StudyKind::batch || results.shard != 0) return verdicts;
    for (const Expectation& expectation : results.expectations)
        verdicts.push_back(judge(expectation, results.variants[0], results.done.size()));
    return verdicts;
}

} // namespace npcsim
