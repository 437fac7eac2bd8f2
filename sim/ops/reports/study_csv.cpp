#include "ops/reports/study_csv.hpp"

#include "formats/output/wording.hpp"
#include "formats/tables/csv.hpp"
#include "ops/reports/answers.hpp"

namespace npcsim {
namespace {

using Texts = std::vector<std::string>;

/// A table with a row for each metric of each group. A row starts with the cells that label its group.
std::string tidy_table(Texts headings, const Texts& columns,
                       const std::vector<std::pair<Texts, const Value*>>& groups) {
    headings.emplace_back("metric");
    headings.insert(headings.end(), columns.begin(), columns.end());
    std::string csv = csv_line(headings);
    for (const auto& [labels, metrics] : groups) {
        for (const auto& [name, metric] : metrics->object()) {
            Texts cells = labels;
            cells.push_back(name);
            for (const std::string& column : columns)
                cells.push_back(metric[column].is_null() ? "" : cell_text(metric[column]));
            csv += csv_line(cells);
        }
    }
    return csv;
}

} // namespace

std::string study_csv(const Value& report, StudyKind kind) {
    if (kind == StudyKind::batch)
        return tidy_table(
            {}, {"mean", "low", "high", "runs", "missing", "sd", "min", "p5", "p25", "p50", "p75", "p95", "max"},
            {{{}, &report["metrics"]}});
    std::vector<std::pair<Texts, const Value*>> groups;
    if (kind == StudyKind::compare) {
        for (const Value& tuning : report["tunings"].list())
            groups.emplace_back(Texts{tuning["name"].text()}, &tuning["metrics"]);
        return tidy_table({"tuning"},
                          {"baseline", "mean", "delta", "low", "high", "verdict", "change", "pairs", "pairing_gain"},
                          groups);
    }
    const Texts keys = swept_keys(report);
    for (const Value& point : report["points"].list()) {
        Texts& labels = groups.emplace_back(Texts{}, &point["metrics"]).first;
        for (const std::string& key : keys)
            labels.push_back(point["values"][key].is_null() ? "" : cell_text(point["values"][key]));
    }
    return tidy_table(keys, {"mean", "low", "high", "runs", "missing"}, groups);
}

} // namespace npcsim
