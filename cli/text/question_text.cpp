#include "text/question_text.hpp"

#include "formats/output/text_table.hpp"
#include "formats/output/wording.hpp"
#include "metrics/run_story.hpp"
#include "ops/reports/answers.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace npcsim::cli {
namespace {

std::string apart_text(const Value& differences) {
    std::string text;
    for (const Value& one : differences.list()) text += fmt::format("  Until then: {}\n", one["text"].text());
    return text;
}

std::string loss_group_text(const Value& group, const Value& losses, const char* of_what) {
    std::string text = fmt::format("\n{}, {:.0f}% of {} (95% interval {:.0f}% to {:.0f}%): {}.\n",
                                   counted(group["runs"].integer(), "run"), 100 * group["share"].number(), of_what,
                                   100 * group["low"].number(), 100 * group["high"].number(), group["text"].text());
    const std::string early = clock_text(group["time_ms"]["p5"].integer());
    const std::string late = clock_text(group["time_ms"]["p95"].integer());
    if (early != late) text += fmt::format("  When: mostly from {} to {}\n", early, late);
    if (const Value& hp = group["boss_hp_percent"]; !hp.is_null())
        text += fmt::format("  HP of {} left: {:.1f}%{}\n", losses["boss"].text(), hp["p50"].number(),
                            hp["p5"] == hp["p95"]
                                ? ""
                                : fmt::format(" (mostly {:.1f}% to {:.1f}%)", hp["p5"].number(), hp["p95"].number()));
    if (const std::string recap = last_seconds_text(group); !recap.empty())
        text += fmt::format("  In its last {} s it {}\n", recap_ms / 1000, recap);
    if (const std::string statuses = statuses_text(group); !statuses.empty())
        text += fmt::format("  At the death, {}\n", statuses);
    if (!group["who"].is_null() && losses["won"].integer() > 0)
        text += fmt::format("  Wins with this first death, at any time: {} of {}\n",
                            grouped(group["wins_with_this_death"].integer()), grouped(losses["won"].integer()));
    return text + apart_text(group["apart"]) + fmt::format("  To record one: {}\n", group["command"].text());
}

} // namespace

std::string losses_text(const Value& losses) {
    constexpr std::size_t max_groups_shown = 6;
    const Value::List& groups = losses["groups"].list();
    std::string text;
    if (!groups.empty() && losses["won"].integer() > 0)
        text += fmt::format("A player dies in {} of {}.\n", grouped(losses["wins_with_a_death"].integer()),
                            counted(losses["won"].integer(), "win"));
    for (std::size_t i = 0; i < std::min(groups.size(), max_groups_shown); ++i)
        text += loss_group_text(groups[i], losses, "the losses");
    if (groups.size() > max_groups_shown)
        text += fmt::format("\nand {}; --json and --csv have them all\n",
                            counted(static_cast<std::int64_t>(groups.size() - max_groups_shown), "smaller group"));
    if (groups.size() > 1 && !losses["apart"].list().empty())
        text += "\nAll the losses, shortly before their first death:\n" + apart_text(losses["apart"]);
    const bool has_differences = !losses["apart"].list().empty() || std::ranges::any_of(groups, [](const Value& one) {
        return !one["apart"].list().empty();
    });
    if (!groups.empty() && !has_differences)
        text +=
            losses["lost"] == losses["runs"]
                ? "\nEvery run is lost, so there are no wins to compare them with.\n"
                : "\nNothing sets the losses clearly apart before their first death. More --runs may show something.\n";
    // Where nothing ends the run, it is no fault to last until the time limit.
    const bool can_end = losses["won"].integer() > 0 || losses["lost_means"] == Value("outcome");
    if (!losses["timeouts"].is_null() && can_end) text += loss_group_text(losses["timeouts"], losses, "all runs");
    return text;
}

std::string weights_text(const Value& report) {
    TextTable table({"Change", report["metric"].text() + '>', "95% interval>", "Worth>", "95% interval>", "Per point>",
                     "Worth per point>", ""});
    for (const Value& row : report["weights"].list()) {
        const std::int64_t missing = row["missing"].integer();
        table.add({row["key"].text() + row["change"].text(), signed_text(row["delta"]), interval_text(row),
                   number_text(row["worth"]),
                   interval_text(Value::Object{{"low", row["worth_low"]}, {"high", row["worth_high"]}}),
                   signed_text(row["per_point"]), number_text(row["worth_per_point"]),
                   missing == 0 ? "" : fmt::format("no value in {}", counted(missing, "pair"))});
    }
    return '\n' + table.text();
}

std::string pivot_text(const Value& pivot) {
    constexpr std::size_t columns_in_a_block = 12;
    const Value::List& rows = pivot["rows"].list();
    const Value::List& columns = pivot["columns"].list();
    const bool has_columns = !pivot["column_key"].is_null();
    std::string text =
        has_columns ? fmt::format("\n{}, with a column for each {}", pivot["metric"].text(), pivot["column_key"].text())
                    : "";
    bool has_gaps = false;
    for (std::size_t first = 0; first < columns.size(); first += columns_in_a_block) {
        const std::size_t end = std::min(first + columns_in_a_block, columns.size());
        std::vector<std::string> headings{cell_text(pivot["row_key"])};
        for (std::size_t column = first; column < end; ++column)
            headings.push_back(cell_text(has_columns ? columns[column] : pivot["metric"]) + '>');
        TextTable table(headings);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            std::vector<std::string> cells{cell_text(rows[row])};
            for (std::size_t column = first; column < end; ++column) {
                const Value& cell = pivot["cells"].list()[row].list()[column];
                const std::int64_t missing = cell["missing"].integer();
                const std::int64_t runs = cell["runs"].integer();
                has_gaps = has_gaps || missing > 0;
                cells.push_back(number_text(cell["mean"]) +
                                (missing > 0 && runs > 0 ? fmt::format(" ({}%)", 100 * runs / (runs + missing)) : ""));
            }
            table.add(cells);
        }
        text += '\n' + table.text();
    }
    if (has_gaps) text += "A dash has no value in any run. A percentage is the share of the runs that have one.\n";
    if (!pivot["outliers"].list().empty()) text += "\nThese stand out from their level's curve:\n";
    for (const Value& outlier : pivot["outliers"].list()) text += "  " + outlier["text"].text() + '\n';
    return text;
}

} // namespace npcsim::cli
