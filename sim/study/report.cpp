#include "study/report.hpp"

#include "study/stats/comparison.hpp"
#include "study/stats/sensitivity.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

Value or_null(std::optional<double> number) { return number ? Value(*number) : Value(); }

void add_interval(Value& tree, const char* low, const char* high, std::optional<Interval> interval) {
    tree.add(low, interval ? Value(interval->low) : Value()).add(high, interval ? Value(interval->high) : Value());
}

/// The runs with the lowest, the median and the highest value.
std::array<std::pair<const char*, SeededValue>, 3> example_runs(const Sample& sample) {
    return {
        {{"lowest", sample.percentile(0)}, {"median", sample.percentile(50)}, {"highest", sample.histogram.highest}}};
}

Value distribution_tree(const Sample& sample, const MetricInfo& info, std::int64_t runs) {
    Value tree = estimate_tree(sample, info, runs);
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
        metrics.add(variant.metrics[i].name,
                    distribution_tree(variant.samples[i], variant.metrics[i], results.done.size()));
    report.add("metrics", std::move(metrics)).add("examples", examples_tree(variant, results.headline_metric()));
    Value::List judged;
    for (const auto& [verdict, where] : judge(results))
        judged.emplace_back(Value::Object{
            {"metric", verdict.expectation->row}, {"value", verdict.value}, {"met", verdict.met}, {"of", where}});
    if (!judged.empty()) report.add("expectations", judged);
}

Value contrast_tree(const Contrast& contrast, std::int64_t runs) {
    const MetricInfo& info = *contrast.info;
    const Moments baseline = contrast.baseline != nullptr ? contrast.baseline->moments : Moments{};
    Value tree = Value::Object{{"baseline", or_null(mean_of(baseline, info))},
                               {"mean", or_null(mean_of(contrast.tuned->moments, info))},
                               {"delta", or_null(mean_of(*contrast.differences, info))}};
    add_interval(tree, "low", "high", t_interval(*contrast.differences, info));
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
    Value::List tunings;
    for (std::size_t variant = 1; variant < results.variants.size(); ++variant) {
        std::vector<Contrast> contrasts = contrasts_of(results, variant);
        std::stable_sort(contrasts.begin(), contrasts.end(),
                         [&](const Contrast& a, const Contrast& b) { return significance(a) > significance(b); });
        Value metrics = Value::Object{};
        for (const Contrast& contrast : contrasts)
            metrics.add(contrast.info->name, contrast_tree(contrast, results.done.size()));
        const Value& settings = results.settings_that_differ;
        tunings.emplace_back(Value::Object{{"name", results.variants[variant].name},
                                           {"metrics", std::move(metrics)},
                                           {"examples", examples_tree(results.variants[variant], headline)},
                                           {"settings", settings.is<Value::List>() && variant <= settings.list().size()
                                                            ? settings.list()[variant - 1]
                                                            : Value::List{}}});
    }
    report.add("baseline", results.variants[0].name).add("tunings", std::move(tunings));
}

void add_sweep(Value& report, const Results& results) {
    Value::List points;
    for (const Variant& variant : results.variants) {
        Value::Object metrics;
        metrics.reserve(variant.metrics.size());
        for (std::size_t i = 0; i < variant.metrics.size(); ++i)
            metrics.push_back(
                {variant.metrics[i].name, estimate_tree(variant.samples[i], variant.metrics[i], results.done.size())});
        points.emplace_back().add("values", variant.point).add("metrics", std::move(metrics));
    }
    Value sensitivity = Value::Object{};
    for (const std::string& metric : results.leading_metrics()) sensitivity.add(metric, rank_keys(results, metric));
    report.add("points", std::move(points)).add("sensitivity", std::move(sensitivity));
}

} // namespace

Value estimate_tree(const Sample& sample, const MetricInfo& info, std::int64_t runs) {
    const std::optional<Interval> interval = interval_of(sample.moments, info);
    return Value::Object{{"mean", or_null(mean_of(sample.moments, info))},
                         {"low", interval ? Value(interval->low) : Value()},
                         {"high", interval ? Value(interval->high) : Value()},
                         {"runs", sample.moments.count},
                         {"missing", runs - sample.moments.count}};
}

Value report_of(const Results& results) {
    Value report = Value::Object{{"runs", results.done.size()},
                                 {"kind", word(results.kind)},
                                 {"name", results.title},
                                 {"seeds", results.done.text()},
                                 {"metric", results.headline_metric()}};
    if (!results.stop.is_null()) report.add("stop", results.stop);
    if (results.shard != 0) report.add("shard", fmt::format("{}/{}", results.shard, results.shards));
    if (results.kind == StudyKind::batch) add_batch(report, results);
    if (results.kind == StudyKind::compare) add_comparison(report, results);
    if (results.kind == StudyKind::sweep) add_sweep(report, results);
    return report;
}

std::vector<std::pair<Verdict, std::string>> judge(const Results& results) {
    std::vector<std::pair<Verdict, std::string>> verdicts;
    if (results.kind != StudyKind::batch || results.shard != 0) return verdicts;
    const Variant& variant = results.variants[0];
    for (const Expectation& expectation : results.expectations) {
        const std::size_t i = variant.index_of_metric(expectation.row, "expect");
        const Sample& sample = variant.samples[i];
        const std::int64_t missing = results.done.size() - sample.moments.count;
        const auto of_run = [&](const SeededValue& run) {
            return std::pair(Verdict(expectation, value_of(run.value, variant.metrics[i])),
                             fmt::format("seed {}", run.seed));
        };
        if (!expectation.each)
            verdicts.emplace_back(Verdict(expectation, or_null(mean_of(sample.moments, variant.metrics[i]))),
                                  "the mean");
        else if (missing > 0) verdicts.emplace_back(Verdict(expectation, {}), fmt::format("{} of the runs", missing));
        else
            verdicts.push_back(of_run(of_run(sample.percentile(0)).first.met && expectation.max
                                          ? sample.histogram.highest
                                          : sample.percentile(0)));
    }
    return verdicts;
}

} // namespace npcsim
