#include "referee/referee.hpp"

#include "core/error.hpp"
#include "formats/io/encoding.hpp"
#include "formats/tables/csv.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <cctype>

namespace npcsim::referee {
namespace {

struct Record {
    Origin origin;
    std::map<std::string, std::string> cells;

    [[nodiscard]] bool has(const std::string& column) const { return cells.contains(column); }

    [[nodiscard]] const std::string& text(const std::string& column) const {
        if (!has(column)) fail(origin, fmt::format("the row has no {}. Fill it in.", column));
        return cells.at(column);
    }

    [[nodiscard]] double number(const std::string& column) const {
        const std::optional<Decimal> number = parse_decimal(text(column));
        if (!number) fail(origin, fmt::format("{} must be a number, not '{}'", column, text(column)));
        return static_cast<double>(number->digits) / static_cast<double>(number->divisor);
    }
};

std::vector<Record> read_records(const Path& path) {
    const Origin origin = Origin::of(path.string());
    const Csv csv =
        parse_csv(decode_text(read_file(path), origin), origin, [](std::string_view cell) { return cell == "build"; });
    if (csv.rows.size() < 2) fail(origin, "the table needs a header and at least one row");
    const std::vector<std::string>& header = csv.rows.front().cells;
    std::vector<Record> records;
    for (auto row = csv.rows.begin() + 1; row != csv.rows.end(); ++row) {
        Record& record = records.emplace_back(Record{origin.at(row->line), {}});
        for (std::size_t i = 0; i < std::min(header.size(), row->cells.size()); ++i) {
            if (!trimmed(row->cells[i]).empty()) record.cells[lower_case(trimmed(header[i]))] = trimmed(row->cells[i]);
        }
    }
    return records;
}

/// A fighter as a row of players.csv: each column with its value.
std::vector<std::pair<std::string, std::string>> player_cells(const Record& fighter) {
    std::string weapon = lower_case(fighter.text("weapon_type"));
    if (weapon.size() > 2 && std::isdigit(static_cast<unsigned char>(weapon[0])) != 0) weapon.insert(2, "_");
    std::vector<std::pair<std::string, std::string>> cells{
        {"name", fighter.text("build")},
        {"base", "adventurer"},
        {"level", fighter.text("base_level")},
        {"hp", fighter.text("max_hp")},
        {"weapon", weapon},
        {"status_atk", fighter.text("batk")},
        {"attack_element", lower_case(fighter.text("attack_element"))},
        {"element", lower_case(fighter.text("armor_element")) + "_1"},
        {"defense", fighter.text("hard_def")},
        {"mdef", fighter.text("hard_mdef")},
        {"crit", fmt::format("{:.1f}", fighter.number("crit_per_1000") / 10)},
        {"perfect_dodge", fmt::format("{:.1f}", fighter.number("perfect_dodge_per_1000") / 10)},
        {"aspd", fmt::format("{:.1f}", 200 - fighter.number("motion_ms") / 10)}};
    for (const char* same : {"str", "agi", "vit", "int", "dex", "luk", "hit", "flee", "soft_mdef", "weapon_level",
                             "weapon_atk", "refine_atk", "overrefine", "arrow_atk", "attack_range"}) {
        cells.emplace_back(same, fighter.text(same));
    }
    return cells;
}

std::string players_table(const std::vector<Record>& fighters) {
    std::string table;
    for (const Record& fighter : fighters) {
        std::vector<std::string> header;
        std::vector<std::string> row;
        for (const auto& [column, value] : player_cells(fighter)) {
            header.push_back(column);
            row.push_back(value);
        }
        table += (table.empty() ? csv_line(header) : "") + csv_line(row);
    }
    return table;
}

} // namespace

std::vector<Matchup> read_matchups(const Path& table) {
    std::vector<Matchup> matchups;
    for (const Record& row : read_records(table)) {
        const std::string set = lower_case(row.text("set"));
        if (set != "a" && set != "b") fail(row.origin, "set must be A, without the monster's skills, or B, with them");
        const std::int64_t distance = parse_integer(row.text("distance")).value_or(-1);
        if (distance < 0 || distance > 30) fail(row.origin, "distance must be a whole number from 0 to 30");
        Matchup& matchup = matchups.emplace_back(
            Matchup{row.text("id"), set == "b", row.text("build"), row.text("mob_id"), static_cast<int>(distance)});
        if (row.has("win_rate")) matchup.win_rate = row.number("win_rate");
        if (row.has("length_mean_s")) matchup.length_mean_s = row.number("length_mean_s");
    }
    return matchups;
}

Referee::Referee() {
    const std::string players = players_table(read_records(testing::shared_file("data/referee/fighters.csv")));
    const testing::Output import =
        files_.npcsim({"import", "hercules", testing::shared_file("data/servers/hercules"), "-o", ".", "--quiet"});
    if (import.exit_code != 0) throw InputError(import.err);
    files_.write("players.csv", players);
}

std::vector<std::string> Referee::command_for(const Matchup& matchup, int duels) const {
    constexpr int middle = 30;
    std::vector<std::string> command{"batch",
                                     files_.path("duel.toml"),
                                     "--json",
                                     "--runs",
                                     std::to_string(duels),
                                     "--set",
                                     "players.player.base=" + matchup.build,
                                     "--set",
                                     "spawn.monster.npc=" + matchup.monster,
                                     "--set",
                                     fmt::format("spawn.monster.at=[{}, {}]", middle + matchup.distance, middle)};
    if (!matchup.has_skills)
        command.insert(command.end(), {"--set", fmt::format("npc.{}.priority=[]", matchup.monster)});
    return command;
}

Result Referee::predict(const Matchup& matchup, int duels) const {
    const testing::Output batch = files_.npcsim(command_for(matchup, duels));
    if (batch.exit_code != 0) throw InputError(fmt::format("matchup {}: {}", matchup.id, batch.err));
    const Value metrics = batch.json()["metrics"];
    return {metrics["win_rate"]["mean"].number(), metrics["duration_ms"]["mean"].number() / 1000};
}

} // namespace npcsim::referee
