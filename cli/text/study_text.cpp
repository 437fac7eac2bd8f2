#include "text/study_text.hpp"

#include "formats/output/text_table.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/answers.hpp"
#include "text/meter_text.hpp"
#include "text/question_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace npcsim::cli {
namespace {

std::string examples_text(const Value& examples, const std::string& metric) {
    if (examples.list().empty()) return "";
    TextTable table({"Run", metric + '>', "To record it"});
    for (const Value& one : examples.list())
        table.add({one["run"].text(), number_text(one["value"]), one["command"].text()});
    return '\n' + table.text();
}

std::string batch_text(const Value& report, const Results& results) {
    TextTable table({"Metric", "Mean>", "95% interval>", "5%>", "Median>", "95%>", ""});
    for (const Value::Member* metric : KeyMetrics(results).of(report["metrics"])) {
        const Value& one = metric->value;
        table.add({metric->name, number_text(one["mean"]), interval_text(one), number_text(one["p5"]),
                   number_text(one["p50"]), number_text(one["p95"]), missing_text(one["missing"].integer())});
    }
    return '\n' + table.text() + "--metric adds a row; --json and --csv have every type, group and item.\n" +
           examples_text(report["examples"], report["metric"].text());
}

std::string tuning_text(const Value& tuning, const Results& results, const KeyMetrics& key_metrics) {
    const std::vector<const Value::Member*> metrics = key_metrics.of(tuning["metrics"]);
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

std::string points_text(const Value& report) {
    constexpr std::size_t max_points_shown = 60;
    const std::vector<std::string> keys = swept_keys(report);
    std::vector<std::string> headings;
    headings.reserve(keys.size());
    for (const std::string& key : keys) headings.push_back(key + '>');
    for (const auto& [metric, ranking] : report["sensitivity"].object())
        headings.insert(headings.end(), {metric + '>', "95% interval>", ""});
    TextTable table(headings);
    const Value::List& points = report["points"].list();
    for (std::size_t i = 0; i < std::min(points.size(), max_points_shown); ++i) {
        std::vector<std::string> cells;
        cells.reserve(headings.size());
        for (const std::string& key : keys) cells.push_back(cell_text(points[i]["values"][key]));
        const MemberIndex metrics(points[i]["metrics"]);
        for (const auto& [metric, ranking] : report["sensitivity"].object()) {
            const Value& one = metrics[metric];
            cells.insert(cells.end(), {number_text(one["mean"]), interval_text(one),
                                       one.is_null() ? "" : missing_text(one["missing"].integer())});
        }
        table.add(cells);
    }
    std::string text = '\n' + table.text();
    if (points.size() > max_points_shown)
        text += fmt::format("and {} more points; --csv has them all\n", points.size() - max_points_shown);
    return text;
}

std::string sweep_text(const Value& report) {
    std::string text = report["pivot"].is_null() ? points_text(report) : pivot_text(report["pivot"]);
    for (const auto& [metric, ranking] : report["sensitivity"].object()) {
        TextTable ranks({"What moves " + metric, "By>", "From>", "At>", "To>", "At>", ""});
        for (const Value& key : ranking.list())
            ranks.add({key["key"].text(), number_text(key["swing"]), number_text(key["lowest"]),
                       cell_text(key["lowest_at"]), number_text(key["highest"]), cell_text(key["highest_at"]),
                       gaps_text(key)});
        text += '\n' + ranks.text();
    }
    return text;
}

} // namespace

std::string study_text(const Value& report, const Results& results) {
    const std::string shard = results.shard == 0 ? "" : fmt::format(", shard {}", report["shard"].text());
    std::string text = fmt::format(
        "{}: {}{}, seeds {}{}.{}{}\n{}\n", results.title.empty() ? results.command_name() : results.title,
        counted(results.done.size(), "run"), results.variants.size() > 1 ? " each" : "", results.done.text(), shard,
        results.stop.is_null() ? "" : " ", stop_text(results.stop), fmt::join(answers_of(report), "\n"));
    const Questions& questions = results.questions;
    if (questions.losses) text += losses_text(report["losses"]);
    if (results.kind == StudyKind::batch && questions.meter) return text + meter_text(report);
    if (results.kind == StudyKind::batch) return questions.losses ? text : text + batch_text(report, results);
    if (results.kind == StudyKind::sweep) return text + sweep_text(report);
    if (!report["weights"].is_null()) return text + weights_text(report);
    const KeyMetrics key_metrics(results);
    for (const Value& tuning : report["tunings"].list()) {
        text += tuning_text(tuning, results, key_metrics);
        if (questions.meter) text += meter_changes_text(report, tuning["name"].text());
    }
    const Value::List& tunings = report["tunings"].list();
    return tunings.size() == 1 ? text + examples_text(tunings[0]["examples"], report["metric"].text()) : text;
}

} // namespace npcsim::cli
