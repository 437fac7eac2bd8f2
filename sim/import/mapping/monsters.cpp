// Writes npcs.csv and drops.csv. A figure is kept within the bounds that the server itself puts on it.

#include "content/drops.hpp"
#include "formats/tables/csv.hpp"
#include "import/mapping/world_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace npcsim::importing {
namespace {

std::string profile_of(const Monster& monster) {
    if (!monster.has(mode::can_attack)) return "harmless";
    return std::string(monster.has(mode::aggressive) ? "aggressive" : "passive") +
           (monster.has(mode::assist) ? "_assisting" : "");
}

/// Appends a monster's drops to the table, and returns the names of their groups.
std::vector<std::string> add_drops(const Monster& monster, std::string& table) {
    std::vector<std::string> groups;
    // At most one entry of a group drops, so each ordinary drop has a group of its own.
    for (const Drop& drop : monster.drops) {
        if (drop.per_10000 == 0) continue;
        groups.push_back(fmt::format("d{}_{}", monster.id, groups.size() + 1));
        table += csv_line({groups.back(), drop.item, std::to_string(std::min(drop.per_10000, certain_drop))});
    }
    // An MVP's prizes are tried in turn until one drops.
    int left = certain_drop;
    for (const Drop& drop : monster.mvp_drops) {
        const int share = (left * std::min(drop.per_10000, certain_drop) + certain_drop / 2) / certain_drop;
        if (share == 0) continue;
        if (left == certain_drop) groups.push_back(fmt::format("d{}_mvp", monster.id));
        table += csv_line({groups.back(), drop.item, std::to_string(share)});
        left -= share;
    }
    return groups;
}

using NamedCells = std::vector<std::pair<std::string, std::string>>;

NamedCells cells_of(const Monster& monster, const std::vector<std::string>& drops) {
    constexpr std::array stat_names{"str", "agi", "vit", "int", "dex", "luk"};
    NamedCells cells;
    const auto add = [&](const char* column, const auto& value) { cells.emplace_back(column, fmt::to_string(value)); };
    const int motion_ms = std::clamp(monster.attack_motion_ms, 10, 2000);
    const int step_ms = monster.has(mode::can_move) ? std::clamp(monster.step_ms, 20, 1000) : 0;
    add("id", monster.id);
    add("name", monster.name);
    add("rank", monster.has(mode::boss) ? "boss" : "normal");
    add("tags", monster.race);
    add("level", std::max(monster.level, 1));
    add("hp", std::max(monster.hp, 1));
    add("attack_min", monster.attack[0]);
    // A monster whose attack is 0 still hits for 1, but to npcsim an attack_max of 0 means that it never attacks.
    add("attack_max",
        std::max({monster.attack[0], monster.attack[1], static_cast<int>(monster.has(mode::can_attack))}));
    add("defense", monster.defense);
    add("mdef", monster.magic_defense);
    for (std::size_t i = 0; i < stat_names.size(); ++i) add(stat_names.at(i), std::max(monster.stats.at(i), 1));
    add("element", fmt::format("{}_{}", element_words.at(monster.element), monster.element_level));
    add("body", size_words.at(monster.size));
    add("attack_range", std::min(monster.attack_range, max_radius));
    add("attack_ms", std::clamp(monster.attack_delay_ms, motion_ms, 4000));
    add("attack_hold_ms", motion_ms);
    add("flinch_ms", monster.damage_motion_ms);
    add("walk_ms", step_ms);
    add("run_ms", step_ms);
    add("alert_radius", std::min(monster.view_range, max_radius));
    add("pursue_radius", std::min(std::max(monster.chase_range, monster.view_range), max_radius));
    add("wander_radius", step_ms > 0 ? 7 : 0);
    add("ai", profile_of(monster));
    add("angry_mode", monster.has(mode::angry) ? "1" : "");
    add("plant", monster.has(mode::plant) ? "1" : "");
    add("damage_taken_percent",
        monster.damage_taken_percent != 100 ? std::to_string(monster.damage_taken_percent) : "");
    add("exp", monster.exp);
    add("drops", fmt::format("{}", fmt::join(drops, "|")));
    return cells;
}

std::string line_of(const NamedCells& cells, std::string NamedCells::value_type::*part) {
    std::vector<std::string> line;
    for (const auto& cell : cells) line.push_back(cell.*part);
    return csv_line(line);
}

} // namespace

void map_monsters(const ServerData& data, ImportedWorld& world) {
    std::string& drops = world.files["drops.csv"] = "group,item,chance_per_10000\n";
    std::string& npcs = world.files["npcs.csv"] = line_of(cells_of({}, {}), &NamedCells::value_type::first);
    for (const auto& [id, monster] : data.monsters)
        npcs += line_of(cells_of(monster, add_drops(monster, drops)), &NamedCells::value_type::second);
    world.types = std::ssize(data.monsters);
}

} // namespace npcsim::importing
