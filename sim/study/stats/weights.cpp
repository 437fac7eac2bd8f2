#include "study/stats/weights.hpp"

#include "formats/io/toml.hpp"
#include "settings/numbers.hpp"
#include "study/report.hpp"

namespace npcsim {
namespace {

/// The worth of one tuning, with its interval. The first is worth exactly 1, unless it has no effect.
void add_worth(Value& row, const Results& results, std::size_t variant, const std::string& metric) {
    const Variant& first = results.variants[1];
    const Variant& tuning = results.variants[variant];
    const std::optional<std::size_t> in_first = first.find(metric);
    const std::optional<std::size_t> own = tuning.find(metric);
    const double unit = in_first ? mean_of(first.differences[*in_first], first.metrics[*in_first]).value_or(0) : 0;
    const bool has_worth = unit != 0 && own && !row["delta"].is_null();
    std::optional<Interval> interval;
    const auto gaps = tuning.details.sums.find(gap_to_first_change(metric));
    if (has_worth && variant == 1) interval = Interval{1, 1};
    else if (has_worth && gaps != tuning.details.sums.end())
        interval =
            ratio_interval(tuning.differences[*own], first.differences[*in_first], gaps->second, tuning.metrics[*own]);
    // Adding 0 turns -0 into 0.
    row.add("worth", has_worth ? Value(row["delta"].number() / unit + 0.0) : Value());
    add_interval(row, "worth_low", "worth_high", interval);
}

} // namespace

WeighedChange WeighedChange::parse(const std::string& assignment) {
    const std::size_t equals = find_equals_sign(assignment);
    std::string_view key = trimmed(std::string_view(assignment).substr(0, equals));
    const std::string_view operand =
        equals == std::string::npos ? "" : trimmed(std::string_view(assignment).substr(equals + 1));
    const std::string sign(key.ends_with('+') || key.ends_with('-') || key.ends_with('*') ? key.substr(key.size() - 1)
                                                                                          : "");
    key.remove_suffix(sign.size());
    WeighedChange parsed{std::string(trimmed(key)), sign + '=' + std::string(operand)};
    if (sign.empty() || sign == "*") return parsed;
    if (const std::optional<Decimal> number = parse_decimal(operand))
        parsed.points = static_cast<double>(number->digits) / static_cast<double>(number->divisor);
    else if (const std::optional<Millis> time = parse_duration(operand)) parsed.points = static_cast<double>(time->n);
    if (parsed.points && sign == "-") parsed.points = -*parsed.points;
    return parsed;
}

Value::List weights_of(const Results& results, const Value& comparison) {
    const std::string metric = results.headline_metric();
    Value::List rows;
    for (std::size_t variant = 1; variant < results.variants.size(); ++variant) {
        const WeighedChange change = WeighedChange::parse(results.variants[variant].name);
        const Value& contrast = comparison["tunings"].list()[variant - 1]["metrics"][metric];
        Value& row = rows.emplace_back(Value::Object{{"key", change.key}, {"change", change.change}});
        for (const char* name : {"delta", "low", "high"}) row.add(name, contrast[name]);
        add_worth(row, results, variant, metric);

        const bool has_points = change.points.value_or(0) != 0 && !row["delta"].is_null();
        row.add("per_point", has_points ? Value(row["delta"].number() / *change.points + 0.0) : Value());
        const Value unit = rows.front()["per_point"];
        const bool has_unit = has_points && !unit.is_null() && unit.number() != 0;
        row.add("worth_per_point", has_unit ? Value(row["per_point"].number() / unit.number() + 0.0) : Value());
        const std::int64_t pairs = contrast.is_null() ? 0 : contrast["pairs"].integer();
        row.add("verdict", contrast["verdict"]).add("pairs", pairs).add("missing", results.done.size() - pairs);
    }
    return rows;
}

} // namespace npcsim
