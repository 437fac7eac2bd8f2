#include "study_text.hpp"

#include "text_table.hpp"
#include "wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace npcsim::cli {
namespace {

constexpr std::size_t most_metric_rows = 20;

std::string signed_text(const Value& number) {
    return (number.is_number() && number.number() > 0 ? "+" : "") + number_text(number);
}
std::string change_text(const Value& change) {
    return change.is_null() ? "" : fmt::format("{:+.1f}%", 100 * change.number());
}

std::string missing_text(std::int64_t missing) {
    return missing == 0 ? "" : fmt::format("no value in {}", counted(missing, "run"));
}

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

std::string examples_text(const Value& examples, const std::string& metric) {
    if (examples.list().empty()) return "";
    TextTable table({"Run", metric + '>', "To record it"});
    for (const Value& one : examples.list())
        table.add({one["run"].text(), number_text(one["value"]), one["command"].text()});
    return '\n' + table.text();
}

std::string batch_text(const Value& report, const Results& results) {
    TextTable table({"Metric", "Mean>", "95% interval>", "5%>", "Median>", "95%>", ""});
    for (const Value::Member* metric : telling_metrics(report["metrics"], results)) {
        const Value& one = metric->value;
        table.add({metric->name, number_text(one["mean"]), interval_text(one), number_text(one["p5"]),
                   number_text(one["p50"]), number_text(one["p95"]), missing_text(one["missing"].integer())});
    }
    return '\n' + table.text() + "--metric adds a row; --json and --csv have every type, group and item.\n" +
           examples_text(report["examples"], report["metric"].text());
}

std::string tuning_text(const Value& tuning, const Results& results) {
    const std::vector<const Value::Member*> metrics = telling_metrics(tuning["metrics"], results);
    if (metrics.empty()) return "";
    TextTable table(
        {"Metric", "Baseline>", "Tuned>", "Change>", "Difference>", "95% interval>", "Verdict", "Pairing saved>", ""});
    for (const Value::Member* metric : metrics) {
        const Value& one = metric->value;
        const std::int64_t unpaired = results.done.size() - one["pairs"].integer();
        table.add({metric->name, number_text(one["baseline"]), number_text(one["mean"]), change_text(one["change"]),
                   signed_text(one["delta"]), interval_text(one), one["verdict"].text(),
                   one["pairing_gain"].is_null() ? "" : fmt::format("{:.1f}×", one["pairing_gain"].number()),
                   unpaired == 0 ? "" : fmt::format("no value in {}", counted(unpaired, "pair"))});
    }
    return fmt::format("\n{}\n{}", tuning["name"].text(), table.text("  "));
}

std::string sweep_text(const Value& report) {
    constexpr std::size_t most_points_shown = 60;
    const std::vector<std::string> keys = swept_keys(report);
    std::vector<std::string> headings;
    headings.reserve(keys.size());
    for (const std::string& key : keys) headings.push_back(key + '>');
    for (const auto& [metric, ranking] : report["sensitivity"].object())
        headings.insert(headings.end(), {metric + '>', "95% interval>", ""});
    TextTable table(headings);
    const Value::List& points = report["points"].list();
    for (std::size_t i = 0; i < std::min(points.size(), most_points_shown); ++i) {
        std::vector<std::string> cells;
        cells.reserve(headings.size());
        for (const std::string& key : keys) cells.push_back(cell_text(points[i]["values"][key]));
        for (const auto& [metric, ranking] : report["sensitivity"].object()) {
            const Value& one = points[i]["metrics"][metric];
            cells.insert(cells.end(), {number_text(one["mean"]), interval_text(one),
                                       one.is_null() ? "" : missing_text(one["missing"].integer())});
        }
        table.add(cells);
    }
    std::string text = '\n' + table.text();
    if (points.size() > most_points_shown)
        text += fmt::format("and {} more points; --csv has them all\n", points.size() - most_points_shown);
    for (const auto& [metric, ranking] : report["sensitivity"].object()) {
        TextTable ranks({"What moves " + metric, "By>", "From>", "At>", "To>", "At>"});
        for (const Value& key : ranking.list())
            ranks.add({key["key"].text(), number_text(key["swing"]), number_text(key["lowest"]),
                       cell_text(key["lowest_at"]), number_text(key["highest"]), cell_text(key["highest_at"])});
        text += '\n' + ranks.text();
    }
    return text;
}

std::string stop_text(const Value& stop) {
    if (stop.is_null()) return "";
    const bool is_met = stop["met"].flag();
    if (stop["rule"] == Value("precision"))
        return is_met ? " It stopped at the precision asked for."
                      : " It reached the most runs before the precision asked for.";
    return is_met ? " It stopped with the verdict in." : " It reached the most runs without a verdict.";
}

} // namespace

std::string interval_text(const Value& estimate) {
    return estimate["low"].is_null()
               ? "-"
               : fmt::format("{} to {}", number_text(estimate["low"]), number_text(estimate["high"]));
}

std::vector<std::string> swept_keys(const Value& report) {
    std::vector<std::string> keys;
    for (const Value& point : report["points"].list()) {
        for (const auto& [key, value] : point["values"].object()) {
            if (std::find(keys.begin(), keys.end(), key) == keys.end()) keys.push_back(key);
        }
    }
    return keys;
}

std::vector<const Value::Member*> telling_metrics(const Value& metrics, const Results& results) {
    const std::vector<std::string> chosen = results.leading_metrics();
    std::vector<const Value::Member*> rows;
    std::set<std::string> told;
    const auto is_news = [&](const Value::Member& metric) {
        const Value& one = metric.value;
        if (results.kind == StudyKind::batch)
            return metric.name.find('.') == std::string::npos && !metric.name.starts_with("time_in_") &&
                   one["max"].is_number() && one["max"].number() > 0;
        // A part that is the whole, or a rate over a fixed time, moves by the same share.
        return !(one["verdict"] == Value("same")) &&
               told.insert(metric.name.substr(0, std::min(metric.name.find('.'), metric.name.find("_p"))) +
                           change_text(one["change"]))
                   .second;
    };
    for (const bool wants_chosen : {true, false}) {
        for (const Value::Member& metric : metrics.object()) {
            if (wants_chosen != (std::find(chosen.begin(), chosen.end(), metric.name) != chosen.end())) continue;
            const bool has_room = rows.size() < most_metric_rows || results.kind == StudyKind::batch;
            if (is_news(metric) ? has_room || wants_chosen : wants_chosen && !results.chosen_metrics.empty())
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

std::string study_text(const Value& report, const Results& results) {
    const std::string shard = results.shard == 0 ? "" : fmt::format(", shard {}", report["shard"].text());
    std::string text =
        fmt::format("{}: {}{}, seeds {}{}.{}\n{}\n", results.title.empty() ? word(results.kind) : results.title,
                    counted(results.done.size(), "run"), results.arms.size() > 1 ? " each" : "", results.done.text(),
                    shard, stop_text(results.stop), fmt::join(answers_of(report), "\n"));
    if (results.kind == StudyKind::batch) return text + batch_text(report, results);
    if (results.kind == StudyKind::sweep) return text + sweep_text(report);
    for (const Value& tuning : report["tunings"].list()) text += tuning_text(tuning, results);
    const Value::List& tunings = report["tunings"].list();
    return tunings.size() == 1 ? text + examples_text(tunings[0]["examples"], report["metric"].text()) : text;
}

} // namespace npcsim::cli
