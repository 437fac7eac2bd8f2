#include "ops/init/table_guess.hpp"

#include "core/limits.hpp"
#include "formats/io/file_options.hpp"
#include "formats/tables/csv_tables.hpp"
#include "ops/init/column_words.hpp"
#include "settings/numbers.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>

namespace npcsim::ops {
namespace {

using Readings = std::map<std::string, const StudioColumn*>;
using RowNames = std::map<std::string, std::set<std::string>, std::less<>>; // by kind of table

/// Returns the best column for each key. A header counts for more than a comment.
Readings readings_of(const StudioTable& table, std::string_view kind) {
    const HeaderMatcher own_names(columns_for(kind, {}, {}, {}));
    std::map<std::string, std::pair<std::size_t, const StudioColumn*>> best;
    for (const StudioColumn& column : table.columns) {
        for (std::size_t i = 0; i < column.labels.size(); ++i) {
            std::optional<ColumnReading> reading = reading_of_label(kind, column.labels[i]);
            const std::string own = i == 0 ? own_names.known_column(column.labels[i]) : "";
            if (!reading && !own.empty()) reading = {own, 0};
            if (!reading) continue;
            const std::pair candidate(reading->rank + (i == 0 ? 0 : 10'000), &column);
            auto& held = best.try_emplace(reading->key, candidate).first->second;
            if (candidate.first < held.first) held = candidate;
            break;
        }
    }
    Readings readings;
    for (const auto& [key, found] : best) readings.emplace(key, found.second);
    return readings;
}

std::string_view kind_in_name_of(const StudioTable& table) {
    const std::string_view of_sheet = kind_in_name(table.sheet);
    return of_sheet.empty() ? kind_in_name(table.path.stem().string()) : of_sheet;
}

/// How much a table looks like one of NPC types. Hit points count most.
int npc_score(const StudioTable& table) {
    const Readings readings = readings_of(table, "npcs");
    int score = readings.contains("hp") ? 10 : 0;
    for (const char* key : {"attack", "attack_max", "defense", "level", "exp", "alert_radius"})
        score += readings.contains(key) ? 2 : 0;
    const std::string_view named = kind_in_name_of(table);
    if (named == "npcs") return score + (score > 0 ? 100 : 1);
    return named.empty() ? score : score / 3;
}

std::string kind_of_table(const StudioTable& table) {
    const Readings npc = readings_of(table, "npcs");
    const Readings spawn = readings_of(table, "spawns");
    const Readings drop = readings_of(table, "drops");
    if (npc.contains("hp") && kind_in_name_of(table) != "skills") return "npcs";
    if (spawn.contains("npc") && (spawn.contains("x") || spawn.contains("at"))) return "spawns";
    if (drop.contains("item") && drop.contains("chance_per_10000")) return "drops";
    return kind_in_name_of(table) == "skills" || readings_of(table, "skills").contains("cooldown_ms") ? "skills"
                                                                                                      : "npcs";
}

/// Keeps the letters and digits of a label, which a formula can then use as a name.
std::string identifier_from(std::string_view label) {
    std::string name;
    bool follows_lower_case = false;
    for (label = label.substr(0, label.find('\n')); !label.empty();) {
        utf8proc_int32_t code = 0;
        const auto length = std::max<utf8proc_ssize_t>(
            1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(label.data()), std::ssize(label), &code));
        const utf8proc_category_t category = utf8proc_category(code);
        const bool is_letter =
            (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) || (code >= '0' && code <= '9');
        const bool starts_word = !is_letter || (follows_lower_case && category == UTF8PROC_CATEGORY_LU);
        if (starts_word && !name.empty() && !name.ends_with('_')) name += '_';
        if (is_letter) name += lower_case(label.substr(0, static_cast<std::size_t>(length)));
        follows_lower_case = category == UTF8PROC_CATEGORY_LL;
        label.remove_prefix(static_cast<std::size_t>(length));
    }
    if (name.ends_with('_')) name.pop_back();
    return name;
}

class ColumnGuesser {
public:
    ColumnGuesser(TableGuess& guess, const RowNames& rows)
        : guess_(guess), rows_(rows), readings_(readings_of(*guess.table, guess.kind)) {
        for (const StudioColumn& column : guess.table->columns) guess.columns.push_back({&column, {}, false, 1, ""});
    }

    void guess() {
        choose_naming_column();
        if (!guess_.left_out.empty()) return;
        settle_rival_readings();
        for (const auto& [key, column] : readings_) {
            ColumnGuess& result = guess_of(column);
            if (!result.keys.empty() || guess_.source_of(key) != nullptr) continue;
            result.remark = objection_to(key, result);
            result.is_refused = !result.remark.empty();
            if (!result.is_refused) accept(key, result);
            else result.remark = fmt::format("not read as {}: {}", key, result.remark);
        }
        for (ColumnGuess& result : guess_.columns) {
            if (result.keys.empty() && result.remark.empty()) result.remark = result.column->fault;
            if (!result.keys.empty() || !result.column->is_numeric || guess_.kind != "npcs") continue;
            result.is_stat = true;
            result.scale = 1;
            guess_.blanks.insert(result.column->blanks.begin(), result.column->blanks.end());
        }
        if (guess_.kind == "drops") require("item");
        if (guess_.kind != "spawns") return;
        require("npc");
        if (guess_.source_of("at") != nullptr) return;
        require("x");
        require("y");
    }

private:
    ColumnGuess& guess_of(const StudioColumn* column) {
        return guess_.columns[static_cast<std::size_t>(column - guess_.table->columns.data())];
    }

    void require(const std::string& key) {
        const std::vector<std::string>& cells = guess_.cells_of(key);
        if (!guess_.left_out.empty() || (!cells.empty() && std::ranges::count(cells, "") == 0)) return;
        const bool has_remark = readings_.contains(key) && !guess_of(readings_.at(key)).remark.empty();
        guess_.left_out = has_remark
                              ? fmt::format("{} is {}", readings_.at(key)->name, guess_of(readings_.at(key)).remark)
                              : fmt::format("no column gives every row its {}", key);
    }

    void choose_naming_column() {
        const std::string key = guess_.kind == "drops" ? "group" : "id";
        std::vector<const StudioColumn*> candidates;
        if (readings_.contains(key)) candidates.push_back(readings_.at(key));
        // A column that is read as something else, such as hit points, is no id, even if all its values differ.
        for (const StudioColumn& column : guess_.table->columns) {
            const auto is_its = [&](const auto& reading) {
                return reading.second == &column && reading.first != "name";
            };
            const bool is_early = &column - guess_.table->columns.data() < 3;
            if (is_early && std::ranges::none_of(readings_, is_its)) candidates.push_back(&column);
        }
        if (readings_.contains("name")) candidates.push_back(readings_.at("name"));
        const auto chosen = std::ranges::find_if(candidates, [&](const StudioColumn* column) {
            return key == "group" ? std::ranges::count(column->cells, "") == 0 : column->can_name_rows();
        });
        if (chosen == candidates.end()) {
            guess_.left_out = "no column gives each row an id of its own";
            return;
        }
        guess_of(*chosen).keys = {key};
        const bool is_name = readings_.contains("name") && readings_.at("name") == *chosen;
        if (is_name && guess_.kind == "npcs") guess_of(*chosen).keys.emplace_back("name");
        if (is_name || guess_.kind == "skills") readings_.erase("name");
    }

    /// Renames a reading, unless its new key already has a column.
    void move_reading(const std::string& from, const std::string& to) {
        if (!readings_.contains(from)) return;
        readings_.try_emplace(to, readings_.at(from));
        readings_.erase(from);
    }

    void settle_rival_readings() {
        if (readings_.contains("attack_min") || readings_.contains("attack_max"))
            move_reading("attack", readings_.contains("attack_max") ? "attack_min" : "attack_max");
        if (!readings_.contains("attack_max")) move_reading("attack_min", "attack");
        // Only a large attack speed is surely a time. A small one may be attacks a second, or a factor.
        if (readings_.contains("attack_speed") && readings_.at("attack_speed")->median() >= 300)
            move_reading("attack_speed", "attack_ms");
        readings_.erase("attack_speed");
        // In three dimensions the ground is x and z, unless z is the one that never changes.
        const auto is_flat = [&](const char* key) {
            if (!readings_.contains(key) || !readings_.at(key)->is_numeric) return true;
            return readings_.at(key)->numbers.front() == readings_.at(key)->numbers.back();
        };
        if (readings_.contains("z") && is_flat("y") && !is_flat("z")) readings_["y"] = readings_.at("z");
        readings_.erase("z");
        if (readings_.contains("x")) readings_.erase("at");
        // These name rows or files that the new scenario lacks, or have other meanings in most games.
        for (const char* key : {"faction", "script", "script_id", "base", "master", "status", "summon.npc", "group",
                                "skill", "passives", "damage_type"})
            readings_.erase(key);
        if (!readings_.contains("hp") || normalised_header(readings_.at("hp")->name) != "hpmax")
            readings_.erase("npc_type");
    }

    /// Returns the factor from a column's unit to its key's.
    static double scale_for(const std::string& key, const StudioColumn& column) {
        if (!column.is_numeric) return 1;
        if (column.has_percent_signs) return key == "chance_per_10000" ? 100 : 1;
        const double highest = column.numbers.back();
        if (key == "chance_per_10000" && normalised_header(column.name) != "chanceper10000")
            return highest <= 1 ? 10'000 : highest <= 100 ? 100 : 1;
        if (key == "power_percent") return highest < 20 ? 100 : 1;
        if (!key.ends_with("_ms")) return 1;
        for (const std::string& label : column.labels) {
            if (const int unit = time_unit_in(label); unit != 0) return unit;
        }
        return highest > 0 && column.median() < (key == "respawn_ms" ? 1000 : 100) && highest < 100'000 ? 1000 : 1;
    }

    [[nodiscard]] std::string objection_to_names(std::string_view kind, const StudioColumn& column) const {
        const auto known = rows_.find(kind);
        if (known == rows_.end()) return fmt::format("no table of {} is in use", kind);
        for (std::string_view cell : column.cells) {
            while (!cell.empty()) {
                const std::string name(trimmed(cell.substr(0, cell.find('|'))));
                if (!known->second.contains(name)) return fmt::format("{} is none of the {}", name, kind);
                cell.remove_prefix(std::min(cell.find('|'), cell.size() - 1) + 1);
            }
        }
        return "";
    }

    [[nodiscard]] std::string objection_to_numbers(const std::string& key, Range range,
                                                   const ColumnGuess& result) const {
        const StudioColumn& column = *result.column;
        if (!column.is_numeric) return "not all its cells are numbers";
        if (column.has_percent_signs && !key.ends_with("percent") && result.scale == 1) return "it holds percentages";
        const auto is_share = [](double number) { return number > 0 && number < 1; };
        if (result.scale == 1 && std::ranges::any_of(column.numbers, is_share) && column.numbers.back() <= 1)
            return "it holds shares from 0 to 1, and the key takes whole numbers";
        for (const double number : column.numbers) {
            const double value = std::round(number * result.scale);
            const bool means_none = number == -1 && key != "x" && key != "y";
            if (!means_none && (value < static_cast<double>(range.min) || value > static_cast<double>(range.max)))
                return fmt::format("it has {:.15g}, and the key takes {} to {}{}", number, range.min, range.max,
                                   number == 0 ? ". Switch those rows off with #, and map it" : "");
        }
        const bool is_distance = key.ends_with("radius") || key.ends_with("range") || key == "base_speed";
        if (is_distance && column.median() > (key == "base_speed" ? 20 : 60))
            return fmt::format("its unit does not look like cells. Map it, with scale = {{ {} = FACTOR }}", key);
        if (key == "attack_min" && guess_.source_of("attack_max") != nullptr) {
            for (std::size_t row = 0; row < column.cells.size(); ++row) {
                if (number_in(column.cells[row]).value_or(0) >
                    std::max(0.0, number_in(guess_.cells_of("attack_max")[row]).value_or(0)))
                    return "in some rows it is above attack_max";
            }
        }
        return "";
    }

    /// Returns why a column cannot give a key, or "" if it can.
    std::string objection_to(const std::string& key, ColumnGuess& result) const {
        const StudioColumn& column = *result.column;
        if (!column.fault.empty()) return column.fault;
        if (std::ranges::count(column.cells, "") == std::ssize(column.cells))
            return normalised_header(column.name) == normalised_header(key) ? "" : "it is empty";
        if (key == "npc" || key == "drops" || key == "skills")
            return objection_to_names(key == "npc" ? "npcs" : key, column);
        if (key == "ai") return objection_to_names("AI profiles", column);
        if (key == "x" || key == "y") return objection_to_numbers(key, coordinate_range, result);
        if (key == "npc_type") return objection_to_numbers(key, {1, 5}, result);
        const Key* known = find_key(column_keys(guess_.kind), key);
        result.scale = scale_for(key, column);
        if (known == nullptr || known->type == KeyType::integer ||
            (known->type == KeyType::extent && column.is_numeric))
            return objection_to_numbers(key, known != nullptr ? known->range : Range{}, result);
        if (known->type == KeyType::rows) return "it needs a table of its own";
        Diagnostics unused;
        const auto misfit = std::ranges::find_if(column.cells, [&](const std::string& cell) {
            return !cell.empty() && !coerce(*known, cell, key, {}, unused);
        });
        return misfit != column.cells.end() ? fmt::format("it has {}", *misfit) : "";
    }

    void accept(const std::string& key, ColumnGuess& result) {
        result.keys = key == "attack" ? std::vector<std::string>{"attack_min", "attack_max"} : std::vector{key};
        const StudioColumn& column = *result.column;
        if (!column.is_numeric || key == "name" || key == "item" || key == "scene") return;
        guess_.blanks.insert(column.blanks.begin(), column.blanks.end());
        if (column.numbers.front() == -1) guess_.blanks.insert("-1");
        const auto has_fraction = [&](double number) {
            return std::abs(number * result.scale - std::round(number * result.scale)) > 1e-9;
        };
        guess_.rounds = guess_.rounds || std::ranges::any_of(column.numbers, has_fraction);
        if (result.scale != 1) result.remark = fmt::format("times {:.15g}: see scale", result.scale);
        if (key == "base_speed") result.remark = "taken as cells a second";
    }

    TableGuess& guess_;
    const RowNames& rows_;
    Readings readings_;
};

/// Gives each stat a name that no key and no other stat of its table has.
void name_stats(TableGuess& guess, std::set<std::string>& all_stats) {
    std::set<std::string> taken{"attack",    "maxhp",   "hppercent", "isplayer", "state",    "casting",
                                "attackers", "summons", "fightms",   "timems",   "distance", "target",
                                "master",    "skill",   "damage",    "outcome",  "and",      "or",
                                "not",       "if",      "true",      "false"};
    for (const std::string& column : columns_for("npcs", {}, {}, {.stats = {}, .has_damage_types = true}).known)
        taken.insert(normalised_header(column));
    for (const Key& key : table_named("players").keys) taken.insert(normalised_header(key.name));
    for (ColumnGuess& result : guess.columns) {
        if (!result.is_stat) continue;
        std::string stem = identifier_from(result.column->name);
        if (stem.empty() || stem.find_first_of("0123456789") == 0 || taken.contains(normalised_header(stem)))
            stem = stem.empty() ? "own" : "own_" + stem;
        std::string name = stem;
        for (int number = 2; !taken.insert(normalised_header(name)).second; ++number)
            name = fmt::format("{}_{}", stem, number);
        result.is_stat = all_stats.contains(name) || all_stats.size() < max_own_stats;
        if (!result.is_stat) continue;
        all_stats.insert(name);
        result.keys = {name};
    }
}

/// Adds a table's rows to those in use, unless it repeats one.
void claim_rows(TableGuess& guess, RowNames& rows) {
    const std::vector<std::string>& names = guess.cells_of(guess.kind == "drops" ? "group" : "id");
    std::set<std::string>& used = rows[guess.kind];
    const auto repeated = std::ranges::find_if(names, [&](const std::string& name) { return used.contains(name); });
    if (repeated != names.end())
        guess.left_out = fmt::format("another table of {} also has the id {}", guess.kind, *repeated);
    else used.insert(names.begin(), names.end());
}

/// At most one entry of a group drops, so a group's chances cannot come to more than the whole.
void check_drop_chances(TableGuess& guess) {
    const ColumnGuess* chance = guess.source_of("chance_per_10000");
    std::map<std::string_view, double> totals;
    for (std::size_t row = 0; row < guess.table->row_count && guess.left_out.empty(); ++row) {
        const std::optional<double> stated = chance != nullptr ? number_in(chance->column->cells[row]) : std::nullopt;
        const std::string& group = guess.cells_of("group")[row];
        totals[group] += stated && *stated >= 0 ? std::round(*stated * chance->scale) : 10'000;
        if (totals[group] > 10'000)
            guess.left_out =
                fmt::format("the chances of group {} come to over 100%, and a group drops one entry", group);
    }
}

} // namespace

const ColumnGuess* TableGuess::source_of(std::string_view key) const {
    const auto found = std::ranges::find_if(
        columns, [&](const ColumnGuess& one) { return std::ranges::find(one.keys, key) != one.keys.end(); });
    return found != columns.end() ? &*found : nullptr;
}

const std::vector<std::string>& TableGuess::cells_of(std::string_view key) const {
    static const std::vector<std::string> none;
    return source_of(key) != nullptr ? source_of(key)->column->cells : none;
}

std::vector<TableGuess> guess_tables(const std::vector<StudioTable>& tables) {
    // A table comes after those that it refers to, and the likeliest table of NPC types comes first.
    std::multimap<std::pair<int, int>, TableGuess> ordered;
    for (const StudioTable& table : tables) {
        const std::string kind = kind_of_table(table);
        const int stage = kind == "spawns" ? 2 : kind == "npcs" ? 1 : 0;
        ordered.emplace(std::pair(stage, kind == "npcs" ? -npc_score(table) : 0),
                        TableGuess{&table, kind, "", {}, {}, false});
    }
    RowNames rows;
    for (const std::string& profile : Settings().row_names("ai")) rows["AI profiles"].insert(profile);
    std::set<std::string> stats;
    std::vector<TableGuess> guesses;
    int best_score = 0;
    for (auto& [order, guess] : ordered) {
        const int score = -order.second;
        const bool is_rival = guess.kind == "npcs" && rows.contains("npcs");
        if (guess.table->row_count == 0) guess.left_out = "it has no rows of data";
        else if (is_rival && (score < 10 || (best_score > 100 && score < 100)))
            guess.left_out = "it does not look like a table of NPCs, spawns, drops or skills";
        else ColumnGuesser(guess, rows).guess();
        if (guess.left_out.empty() && guess.kind == "drops") check_drop_chances(guess);
        if (guess.left_out.empty()) claim_rows(guess, rows);
        if (guess.left_out.empty()) {
            name_stats(guess, stats);
            best_score = std::max(best_score, score);
        }
        guesses.push_back(std::move(guess));
    }
    return guesses;
}

} // namespace npcsim::ops
