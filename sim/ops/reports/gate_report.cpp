#include "ops/reports/gate_report.hpp"

#include "formats/output/printable.hpp"
#include "formats/output/text_table.hpp"
#include "formats/output/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <span>

namespace npcsim::ops {
namespace {

using GateRow = std::vector<std::string>;

/// A code host limits the length of a comment.
constexpr std::size_t max_edits_listed = 50;

GateRow gate_row(const GateMetric& metric, const std::string& expected, const std::string& result) {
    const auto range = [&](const Value& tree) {
        return tree["low"].is_null() ? "-"
                                     : fmt::format("{} to {}", metric_text(tree["low"], metric.kind),
                                                   metric_text(tree["high"], metric.kind));
    };
    const auto mean = [&](const Value& estimate) {
        const std::int64_t missing = estimate.is_null() ? 0 : estimate["missing"].integer();
        const bool is_partial = missing > 0 && !estimate["mean"].is_null();
        return metric_text(estimate["mean"], metric.kind) +
               (is_partial ? fmt::format(" (no value in {})", grouped(missing)) : "");
    };
    return {
        metric.name, mean(metric.before), mean(metric.after), range(metric.after), range(metric.difference), expected,
        result};
}

/// The first row has the headings.
std::vector<GateRow> gate_rows(const GatedScenario& scenario) {
    std::vector<GateRow> rows{{"Metric", "Before", "After", "95% interval", "Difference", "Expected", "Result"}};
    for (const auto& [metric, expectation, judgement] : scenario.expectations) {
        const std::string bounds = bounds_text(expectation, metric.kind) + (expectation.each ? " in each run" : "");
        rows.push_back(gate_row(metric, bounds, std::string(word(judgement.standing))));
    }
    for (const GateMetric& metric : scenario.moved)
        rows.push_back(gate_row(metric, "", metric.difference["verdict"].text()));
    return rows;
}

/// Empty if the summary has named all edits.
std::vector<std::string> edit_lines(const GatedScenario& scenario) {
    std::vector<std::string> lines;
    if (scenario.edits.size() <= max_edits_in_summary) return lines;
    for (const Edit& edit : std::span(scenario.edits).first(std::min(scenario.edits.size(), max_edits_listed)))
        lines.push_back(edit.text());
    if (scenario.edits.size() > lines.size())
        lines.push_back(fmt::format("and {} more, which --json lists", scenario.edits.size() - lines.size()));
    return lines;
}

std::string runs_line(const GatedScenario& scenario) {
    return fmt::format("{}, seeds {}.", counted(scenario.seeds.size(), "run"), scenario.seeds.text());
}

/// Names come from the files under review, so they must not format the comment, link anywhere or mention anybody.
std::string markdown_text(const std::string& text) {
    const std::string plain = printable(text);
    std::string escaped;
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const auto is_in_word = [&](std::size_t at) {
            return at < plain.size() && std::isalnum(static_cast<unsigned char>(plain[at])) != 0;
        };
        const bool is_markup = plain[i] == '_'
                                   ? !is_in_word(i - 1) || !is_in_word(i + 1)
                                   : std::string_view("\\`*[]<>|~&$").find(plain[i]) != std::string_view::npos;
        if (is_markup) escaped += '\\';
        escaped += plain[i];
        if (plain[i] == '@') escaped += "&#8203;";
    }
    return escaped;
}

} // namespace

std::string gate_markdown(const GateResult& result) {
    std::string text = fmt::format("### Balance against {}: {}\n", markdown_text(result.against), result.tally_text());
    for (const GatedScenario& scenario : result.scenarios) {
        text += fmt::format("\n**{}**: {}\n\n", markdown_text(scenario.path), markdown_text(scenario.summary()));
        std::vector<GateRow> rows = gate_rows(scenario);
        for (std::size_t i = 0; i < rows.size() && rows.size() > 1; ++i) {
            for (std::string& cell : rows[i]) cell = markdown_text(cell);
            if (rows[i].back() == word(Standing::missed)) rows[i].back() = "**missed**";
            text +=
                fmt::format("| {} |\n{}", fmt::join(rows[i], " | "), i == 0 ? "|---|--:|--:|--:|--:|---|---|\n" : "");
        }
        text += '\n' + runs_line(scenario) + '\n';
        const std::vector<std::string> edits = edit_lines(scenario);
        if (edits.empty()) continue;
        text += "\n<details><summary>The changed settings</summary>\n\n";
        for (const std::string& edit : edits) text += "- " + markdown_text(edit) + '\n';
        text += "\n</details>\n";
    }
    return text;
}

std::string gate_text(const GateResult& result) {
    std::string text;
    for (const GatedScenario& scenario : result.scenarios) {
        text += fmt::format("{}: {}\n{}\n", scenario.path, runs_line(scenario), scenario.summary());
        for (const std::string& edit : edit_lines(scenario)) text += "  " + edit + '\n';
        std::vector<GateRow> rows = gate_rows(scenario);
        for (std::string& heading : std::span(rows.front()).subspan(1, 4)) heading += '>';
        TextTable table(rows.front());
        for (const GateRow& row : std::span(rows).subspan(1)) table.add(row);
        text += rows.size() > 1 ? '\n' + table.text() + '\n' : "\n";
    }
    return text + fmt::format("Against {}: {}.\n", result.against, result.tally_text());
}

} // namespace npcsim::ops
