#include "text/meter_text.hpp"

#include "formats/output/text_table.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace npcsim::cli {
namespace {

using Cells = std::vector<std::string>;

std::string unless_zero(const Value& number) {
    return number.is_null() || number.number() == 0 ? "" : number_text(number);
}

std::string percent_cell(const Value& share) {
    return share.is_null() || share.number() == 0 ? "" : fmt::format("{:.1f}%", 100 * share.number());
}

/// Half the width of a count's 95% interval.
std::string margin_cell(const Value& row, const char* count) {
    const Value& interval = row["intervals"][count];
    if (interval["low"].is_null() || row[count].number() == 0) return "";
    return unless_zero((interval["high"].number() - interval["low"].number()) / 2);
}

std::string skill_cell(const Value& row) {
    if (row["skill"].is_null()) return "all";
    return row["skill"].text() + (row["pet"].is_null() ? "" : fmt::format(" (pet {})", row["pet"].text()));
}

/// The figures that few rows have, in words.
std::string notes_cell(const Value& row) {
    Cells notes;
    double rolls = 0;
    for (const auto& [outcome, times] : row["outcomes"].object()) rolls += times.number();
    for (const auto& [outcome, times] : row["outcomes"].object()) {
        if (outcome != "hit") notes.push_back(fmt::format("{} {}", outcome, percent_cell(times.number() / rolls)));
    }
    if (!row["uptime_on"].is_null()) {
        constexpr std::size_t max_bearers = 3;
        Value::Object bearers = row["uptime_on"].object();
        std::erase_if(bearers, [](const Value::Member& one) { return one.value.is_null(); });
        std::ranges::stable_sort(bearers, std::greater(), [](const Value::Member& one) { return one.value.number(); });
        bearers.resize(std::min(bearers.size(), max_bearers));
        for (const auto& [bearer, share] : bearers)
            notes.push_back(fmt::format("up {} on {}", percent_cell(share), bearer));
    }
    for (const auto& [resource, pool] : row["resources"].object()) {
        Cells changes;
        for (const auto& [what, amount] : pool.object()) {
            const bool is_pool_row = row["skill"].is_null() && what == "left";
            if (amount.number() != 0 || is_pool_row) changes.push_back(number_text(amount) + ' ' + what);
        }
        notes.push_back(fmt::format("{} {}", resource, fmt::join(changes, ", ")));
    }
    for (const auto& [count, text] : {std::pair{"interrupts", "interrupts"},
                                      {"interrupted", "interrupted"},
                                      {"fizzles", "fizzles"},
                                      {"damage_absorbed", "absorbed by shields"}}) {
        if (row[count].number() != 0) notes.push_back(fmt::format("{} {}", text, number_text(row[count])));
    }
    return fmt::to_string(fmt::join(notes, "; "));
}

/// A table without the columns that are empty in every row.
std::string table_of_filled_columns(const Cells& headings, const std::vector<Cells>& rows) {
    std::vector<std::size_t> columns(headings.size());
    std::iota(columns.begin(), columns.end(), 0);
    std::erase_if(columns, [&](std::size_t column) {
        return std::ranges::all_of(rows, [&](const Cells& row) { return row[column].empty(); });
    });
    const auto filled = [&](const Cells& cells) {
        Cells kept;
        kept.reserve(columns.size());
        for (const std::size_t column : columns) kept.push_back(cells[column]);
        return kept;
    };
    TextTable table(filled(headings));
    for (const Cells& row : rows) table.add(filled(row));
    return table.text();
}

Cells meter_cells(const Value& row) {
    return {"  " + skill_cell(row),
            row["skill"].is_null() ? "" : unless_zero(row["uses"]),
            unless_zero(row["damage"]),
            margin_cell(row, "damage"),
            row["skill"].is_null() ? "" : percent_cell(row["damage_share"]),
            unless_zero(row["damage_per_fight_second"]),
            unless_zero(row["healing"]),
            margin_cell(row, "healing"),
            unless_zero(row["overhealing"]),
            unless_zero(row["absorbs"]),
            notes_cell(row)};
}

} // namespace

std::string meter_text(const Value& report) {
    constexpr std::size_t max_tables = 25;
    const Value::List& totals = report["meter_totals"].list();
    if (totals.empty()) return "\nThe meter is empty: nobody attacked or used a skill.\n";
    std::map<std::string, std::vector<Cells>> rows_by_who;
    for (const Value& row : report["meter"].list()) rows_by_who[row["who"].text()].push_back(meter_cells(row));
    std::string text;
    for (std::size_t i = 0; i < std::min(totals.size(), max_tables); ++i) {
        const std::string& name = totals[i]["name"].text();
        const std::string& who = totals[i]["who"].text();
        std::vector<Cells>& rows = rows_by_who[who];
        if (rows.size() > 1) rows.push_back(meter_cells(totals[i]));
        text +=
            '\n' + table_of_filled_columns({name.empty() ? who : who + ' ' + name, "Uses>", "Damage>", "±>", "Share>",
                                            "A second>", "Healing>", "±>", "Overhealing>", "Absorbs>", ""},
                                           rows);
    }
    if (totals.size() > max_tables)
        text += fmt::format("\nand {} more; --json and --csv have them all\n", totals.size() - max_tables);
    return text + fmt::format("\n{}\"A second\" is one actor's damage in a second of fighting.\n",
                              totals.front()["intervals"].is_null()
                                  ? ""
                                  : "These are means for one run, ± half their 95% intervals. ");
}

std::string meter_changes_text(const Value& report, const std::string& tuning) {
    constexpr std::size_t max_changes_shown = 40;
    std::vector<Cells> rows;
    for (const Value& row : report["meter"].list()) {
        if (row["tuning"].text() != tuning) continue;
        const auto has_changed = [&](const char* count) { return row["difference"][count]["delta"].number() != 0; };
        const bool has_amount = has_changed("damage") || has_changed("healing") || has_changed("absorbs");
        for (const char* count : {"damage", "healing", "absorbs", "uses"}) {
            if (!has_changed(count) || (has_amount && std::string_view(count) == "uses")) continue;
            const Value& difference = row["difference"][count];
            rows.push_back({row["who"].text(), skill_cell(row), count, number_text(row["baseline"][count]),
                            number_text(row[count]), signed_text(difference["delta"]), interval_text(difference)});
        }
    }
    if (rows.empty()) return "\n  No row of the meter differs.\n";
    TextTable table({"Who", "Skill", "Figure", "Baseline>", "Tuned>", "Difference>", "95% interval>"});
    for (std::size_t i = 0; i < std::min(rows.size(), max_changes_shown); ++i) table.add(rows[i]);
    return '\n' + table.text("  ") +
           (rows.size() > max_changes_shown
                ? fmt::format("  and {} more; --json and --csv have them all\n", rows.size() - max_changes_shown)
                : "");
}

} // namespace npcsim::cli
