#include "study/stats/standing.hpp"

#include "formats/output/wording.hpp"
#include "study/report.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

std::string side_missed(const Expectation& expectation, double value, MetricKind kind) {
    if (expectation.min && value < *expectation.min) return "below " + metric_text(*expectation.min, kind);
    return "above " + metric_text(expectation.max.value_or(value), kind);
}

Judgement standing_in_each_run(const Expectation& expectation, const Variant& variant, std::int64_t runs,
                               bool is_last_look) {
    const auto [verdict, where] = judge(expectation, variant, runs);
    if (verdict.met)
        return {is_last_look ? Standing::met : Standing::inconclusive,
                fmt::format("met in all {}", counted(runs, "run"))};
    if (verdict.value.is_null()) return {Standing::missed, "no value in " + where};
    const MetricKind kind = variant.metrics[*variant.find(expectation.row)].kind;
    return {Standing::missed, fmt::format("{} with {}, {}", metric_text(verdict.value, kind), where,
                                          side_missed(expectation, verdict.value.number(), kind))};
}

/// Whether enough of the runs have a value.
Judgement standing_of_gaps(const Expectation& expectation, std::int64_t missing, std::int64_t runs, double risk) {
    const double allowed = expectation.missing_percent.value_or(default_missing_percent);
    if (missing == 0) return {Standing::met, ""};
    const Interval share =
        interval_of({runs, missing, 0, missing}, {"", MetricKind::chance}, {.risk = risk, .is_for_decision = true})
            .value();
    const std::string reason = fmt::format("no value in {} of {}", grouped(missing), counted(runs, "run"));
    if (100 * share.high <= allowed && missing < runs) return {Standing::met, reason};
    return {100 * share.low > allowed ? Standing::missed : Standing::inconclusive,
            fmt::format("{}, where {}% may have none", reason, allowed)};
}

Judgement standing_of_mean(const Expectation& expectation, const Variant& variant, std::size_t i, double risk,
                           bool is_last_look) {
    const MetricKind kind = variant.metrics[i].kind;
    const std::optional<Interval> interval = variant.interval(i, {.risk = risk, .is_for_decision = true});
    if (!interval) return {Standing::inconclusive, "too few runs have a value"};
    const Sample& sample = variant.samples[i];
    const double mean = *mean_of(sample.moments, variant.metrics[i]);
    const double min = expectation.min.value_or(-std::numeric_limits<double>::infinity());
    const double max = expectation.max.value_or(std::numeric_limits<double>::infinity());
    if (interval->high < min || interval->low > max) return {Standing::missed, side_missed(expectation, mean, kind)};
    if (interval->low >= min && interval->high <= max)
        return {Standing::met, "clearly " + bounds_text(expectation, kind)};
    const bool is_always_at_bound =
        sample.percentile(0).value == sample.histogram.highest.value && (mean == min || mean == max);
    if (is_always_at_bound && is_last_look)
        return {Standing::met, fmt::format("met in all {}", counted(sample.moments.count, "run"))};
    return {
        Standing::inconclusive,
        fmt::format("too near {} to tell", metric_text(std::abs(mean - min) < std::abs(mean - max) ? min : max, kind))};
}

} // namespace

Judgement standing_of(const Expectation& expectation, const Variant& variant, std::int64_t runs, double risk,
                      bool is_last_look) {
    if (expectation.each) return standing_in_each_run(expectation, variant, runs, is_last_look);
    const std::size_t i = variant.index_of_metric(expectation.row, "expect");
    Judgement gaps = standing_of_gaps(expectation, runs - variant.samples[i].moments.count, runs, risk);
    Judgement mean = standing_of_mean(expectation, variant, i, risk, is_last_look);
    if (gaps.standing > mean.standing) return gaps;
    if (!gaps.reason.empty()) mean.reason += ", with " + gaps.reason;
    return mean;
}

std::string metric_text(const Value& value, MetricKind kind) {
    if (kind != MetricKind::chance || value.is_null()) return number_text(value);
    return fmt::format("{:.3g}%", 100 * value.number());
}

std::string bounds_text(const Expectation& expectation, MetricKind kind) {
    const std::string min = metric_text(or_null(expectation.min), kind);
    const std::string max = metric_text(or_null(expectation.max), kind);
    if (expectation.min && expectation.max)
        return expectation.min == expectation.max ? min : fmt::format("from {} to {}", min, max);
    return expectation.min ? "at least " + min : "at most " + max;
}

} // namespace npcsim
