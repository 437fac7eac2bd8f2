#include "ops/reports/study_csv.hpp"

#include "formats/output/wording.hpp"
#include "formats/tables/csv.hpp"
#include "ops/reports/answers.hpp"
#include "study/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

namespace npcsim {
namespace {

using Texts = std::vector<std::string>;

std::string csv_cell_of(const Value& value) { return value.is_null() ? "" : cell_text(value); }

/// A table with a row for each metric of each group. A row starts with the cells that label its group.
class TidyTable {
public:
    TidyTable(Texts headings, Texts columns) : columns_(std::move(columns)) {
        headings.emplace_back("metric");
        headings.insert(headings.end(), columns_.begin(), columns_.end());
        text = csv_line(headings);
    }

    void add(const Texts& labels, const Value& metrics) {
        for (const auto& [name, metric] : metrics.object()) {
            Texts cells = labels;
            cells.push_back(name);
            for (const std::string& column : columns_) cells.push_back(csv_cell_of(metric[column]));
            text += csv_line(cells);
        }
    }

    std::string text;

private:
    Texts columns_;
};

void flatten(const std::string& path, const Value& value, std::vector<std::pair<std::string, std::string>>& cells) {
    if (!value.is<Value::Object>()) return static_cast<void>(cells.emplace_back(path, csv_cell_of(value)));
    for (const auto& [name, member] : value.object()) flatten(path.empty() ? name : path + '.' + name, member, cells);
}

std::string sweep_csv(const Value& report, const Results& results) {
    const Texts keys = swept_keys(report);
    TidyTable table(keys, {"mean", "low", "high", "runs", "missing"});
    for (const Variant& variant : results.variants) {
        Texts labels;
        for (const std::string& key : keys) labels.push_back(csv_cell_of(variant.point[key]));
        table.add(labels, point_tree(variant, results.done.size())["metrics"]);
    }
    return std::move(table.text);
}

/// A row for each group. A list becomes one cell of text.
std::string losses_csv(const Value& losses) {
    Value::List groups = losses["groups"].list();
    if (!losses["timeouts"].is_null()) groups.push_back(losses["timeouts"]);
    for (Value& group : groups) {
        group.set("last_seconds", last_seconds_text(group));
        group.set("statuses", statuses_text(group));
        Texts apart;
        for (const Value& one : group["apart"].list()) apart.push_back(one["text"].text());
        group.set("apart", fmt::to_string(fmt::join(apart, "; ")));
    }
    return groups.empty() ? csv_line({"who", "killer", "skill", "text", "runs"}) : rows_csv(groups);
}

} // namespace

std::string meter_csv(const Value& rows) {
    return rows.list().empty() ? csv_line({"who", "skill", "pet", "uses", "damage", "healing"}) : rows_csv(rows.list());
}

std::string rows_csv(const Value::List& rows) {
    Texts headings;
    std::map<std::string, std::size_t> columns;
    std::vector<std::vector<std::pair<std::string, std::string>>> flat(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        flatten("", rows[i], flat[i]);
        for (const auto& [heading, cell] : flat[i]) {
            if (columns.try_emplace(heading, headings.size()).second) headings.push_back(heading);
        }
    }
    std::string csv = csv_line(headings);
    for (const auto& row : flat) {
        Texts cells(headings.size());
        for (const auto& [heading, cell] : row) cells[columns.at(heading)] = cell;
        csv += csv_line(cells);
    }
    return csv;
}

std::string study_csv(const Value& report, const Results& results) {
    if (!report["weights"].is_null()) return rows_csv(report["weights"].list());
    if (results.questions.meter) return meter_csv(report["meter"]);
    if (results.questions.losses) return losses_csv(report["losses"]);
    if (results.kind == StudyKind::sweep) return sweep_csv(report, results);
    if (results.kind == StudyKind::batch) {
        TidyTable table(
            {}, {"mean", "low", "high", "runs", "missing", "sd", "min", "p5", "p25", "p50", "p75", "p95", "max"});
        table.add({}, report["metrics"]);
        return std::move(table.text);
    }
    TidyTable table({"tuning"}, {"baseline", "mean", "delta", "low", "high", "verdict", "change", "pairs",
                                 "pairing_gain", "baseline_missing", "missing"});
    for (const Value& tuning : report["tunings"].list()) table.add({tuning["name"].text()}, tuning["metrics"]);
    return std::move(table.text);
}

} // namespace npcsim
