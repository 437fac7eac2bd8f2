#include "ops/reports/answers.hpp"

#include "formats/output/wording.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace npcsim {
namespace {

constexpr std::size_t max_metric_rows = 20;

std::string answer_of_tuning(const Value& tuning, const std::string& metric) {
    const std::string& name = tuning["name"].text();
    const Value::Object& all = tuning["metrics"].object();
    if (std::all_of(all.begin(), all.end(),
                    [](const Value::Member& one) { return one.value["verdict"] == Value("same"); }))
        return name + " changes nothing.";
    const Value& one = tuning["metrics"][metric];
    if (one["delta"].is_null())
        return fmt::format("With {}, no pair of runs has a value for {} on both sides.", name, metric);
    const std::string& verdict = one["verdict"].text();
    if (verdict == "same") return fmt::format("With {}, {} stays {}.", name, metric, number_text(one["mean"]));
    const std::string change = one["change"].is_null() ? signed_text(one["delta"]) : change_text(one["change"]);
    const std::string figures =
        fmt::format("{} against {} ({})", number_text(one["mean"]), number_text(one["baseline"]), change);
    if (verdict == "unclear") return fmt::format("With {}, {} is not clearly different: {}.", name, metric, figures);
    return fmt::format("With {}, {} is {}: {}.", name, metric, verdict, figures);
}

/// The answer of a sweep whose points all agree, exactly or within their intervals. Empty for any other sweep.
std::string answer_of_flat_sweep(const Value& report, const std::string& metric) {
    std::set<double> means;
    std::set<double> lows;
    std::set<double> highs;
    for (const Value& point : report["points"].list()) {
        const Value& one = point["metrics"][metric];
        if (one.is_null() || one["mean"].is_null() || one["missing"].integer() > 0) return "";
        means.insert(one["mean"].number());
        lows.insert(one[one["low"].is_null() ? "mean" : "low"].number());
        highs.insert(one[one["high"].is_null() ? "mean" : "high"].number());
    }
    if (means.size() == 1)
        return fmt::format("No value tried moves {}: it stays {}.", metric, number_text(*means.begin()));
    if (means.empty() || *lows.rbegin() > *highs.begin()) return "";
    return fmt::format("No value tried clearly moves {}: it stays from {} to {}, and all the intervals overlap.",
                       metric, number_text(*means.begin()), number_text(*means.rbegin()));
}

} // namespace

std::string signed_text(const Value& number) {
    return (number.is_number() && number.number() > 0 ? "+" : "") + number_text(number);
}

std::string change_text(const Value& change) {
    return change.is_null() ? "" : fmt::format("{:+.1f}%", 100 * change.number());
}

std::string interval_text(const Value& estimate) {
    return estimate["low"].is_null()
               ? "-"
               : fmt::format("{} to {}", number_text(estimate["low"]), number_text(estimate["high"]));
}

std::string stop_text(const Value& stop) {
    if (stop.is_null()) return "";
    const bool is_met = stop["met"].flag();
    if (stop["rule"] == Value("precision"))
        return is_met ? "It stopped at the precision asked for."
                      : "It reached the most runs before the precision asked for.";
    return is_met ? "It stopped with the verdict in." : "It reached the most runs without a verdict.";
}

std::vector<std::string> swept_keys(const Value& report) {
    std::vector<std::string> keys;
    std::set<std::string_view> seen;
    for (const Value& point : report["points"].list()) {
        for (const auto& [key, value] : point["values"].object()) {
            if (seen.insert(key).second) keys.push_back(key);
        }
    }
    return keys;
}

MemberIndex::MemberIndex(const Value& object) {
    for (const auto& [name, value] : object.object()) members_.emplace(name, &value);
}

const Value& MemberIndex::operator[](std::string_view name) const {
    static const Value none;
    const auto found = members_.find(name);
    return found != members_.end() ? *found->second : none;
}

KeyMetrics::KeyMetrics(const Results& results) : results_(results) {
    for (std::string& metric : results.leading_metrics()) leading_.insert(std::move(metric));
}

std::vector<const Value::Member*> KeyMetrics::of(const Value& metrics) const {
    std::vector<const Value::Member*> rows;
    std::set<std::string> changes_shown;
    const auto is_worth_a_row = [&](const Value::Member& metric) {
        const Value& one = metric.value;
        if (results_.kind == StudyKind::batch)
            return metric.name.find('.') == std::string::npos && !metric.name.starts_with("time_in_") &&
                   one["max"].is_number() && one["max"].number() > 0;
        // Some metrics repeat another's relative change: that of a type which makes up the whole world, or a rate over
        // a fixed time. Only the first of them gets a row.
        return !(one["verdict"] == Value("same")) &&
               changes_shown
                   .insert(metric.name.substr(0, std::min(metric.name.find('.'), metric.name.find("_p"))) +
                           change_text(one["change"]))
                   .second;
    };
    for (const bool wants_chosen : {true, false}) {
        for (const Value::Member& metric : metrics.object()) {
            if (wants_chosen != leading_.contains(metric.name)) continue;
            const bool has_room = rows.size() < max_metric_rows || results_.kind == StudyKind::batch;
            if (is_worth_a_row(metric) ? has_room || wants_chosen : wants_chosen && !results_.chosen_metrics.empty())
                rows.push_back(&metric);
        }
    }
    return rows;
}

std::vector<std::string> answers_of(const Value& report) {
    const std::string& metric = report["metric"].text();
    std::vector<std::string> answers;
    if (report["kind"] == Value("compare")) {
        for (const Value& tuning : report["tunings"].list()) answers.push_back(answer_of_tuning(tuning, metric));
    } else if (report["kind"] == Value("batch") && !report["metrics"][metric]["mean"].is_null()) {
        const Value& one = report["metrics"][metric];
        answers.push_back(
            fmt::format("{} is {} on average{}.", metric, number_text(one["mean"]),
                        one["low"].is_null() ? "" : fmt::format(" (95% interval {})", interval_text(one))));
    } else if (report["kind"] == Value("sweep") && !answer_of_flat_sweep(report, metric).empty()) {
        answers.push_back(answer_of_flat_sweep(report, metric));
    } else if (report["kind"] == Value("sweep") && !report["sensitivity"][metric].list().empty()) {
        const Value& top = report["sensitivity"][metric].list().front();
        answers.push_back(fmt::format("{} moves {}{} from {} (at {}) to {} (at {}).", top["key"].text(), metric,
                                      swept_keys(report).size() > 1 ? " most:" : "", number_text(top["lowest"]),
                                      cell_text(top["lowest_at"]), number_text(top["highest"]),
                                      cell_text(top["highest_at"])));
    } else {
        answers.push_back(fmt::format("{} has no value in any run.", metric));
    }
    return answers;
}

} // namespace npcsim
