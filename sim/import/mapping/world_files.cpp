#include "import/mapping/world_files.hpp"

#include "formats/maps/moving_ai.hpp"
#include "formats/tables/csv.hpp"
#include "import/templates/templates.hpp"
#include "settings/value.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim::importing {
namespace {

constexpr int shortest_respawn_ms = 5000;
/// Leaves the low ids to the players and monsters that a user adds.
constexpr std::int64_t first_monster_id = 100'000;

constexpr std::string_view world_header =
    R"(# The monsters of a {0} server on their maps. `npcsim import` wrote this file and those that it names.
# A monster stays dormant until a player comes near. To add players: npcsim run world.toml --tuning hunters.toml
name = "{0}"
duration = "10m"
include = ["ruleset.toml", "summons.toml"]

[tables]
npcs = "npcs.csv"
drops = "drops.csv"
skills = "skills.csv"
priorities = "priorities.csv"
spawns = "spawns.csv"
players = "players.csv"
)";

std::string element_table(const ServerData& data) {
    std::vector<std::string> line{"victim"};
    line.insert(line.end(), element_words.begin(), element_words.end());
    std::string table = csv_line(line);
    for (std::size_t victim = 0; victim < element_words.size(); ++victim) {
        for (std::size_t level = 0; level < element_levels; ++level) {
            line = {fmt::format("{}_{}", element_words.at(victim), level + 1)};
            for (std::size_t attack = 0; attack < element_words.size(); ++attack) {
                const auto found = data.element_percent.find({victim, level, attack});
                line.push_back(std::to_string(found != data.element_percent.end() ? found->second : 100));
            }
            table += csv_line(line);
        }
    }
    return table;
}

std::string size_table(const ServerData& data) {
    std::string table = "weapon,small,medium,large\n";
    for (std::size_t weapon = 0; weapon < weapon_words.size(); ++weapon) {
        table += weapon_words.at(weapon);
        for (std::size_t size = 0; size < size_words.size(); ++size) {
            const auto found = data.size_percent.find({weapon, size});
            table += fmt::format(",{}", found != data.size_percent.end() ? found->second : 100);
        }
        table += '\n';
    }
    return table;
}

std::string respawn_cell(const SpawnLine& spawn) {
    if (spawn.variance_ms <= 1 || spawn.delay_ms + spawn.variance_ms <= shortest_respawn_ms)
        return std::to_string(std::max(spawn.delay_ms, shortest_respawn_ms));
    const std::string sum = fmt::format("{} + rand(0, {})", spawn.delay_ms, spawn.variance_ms);
    return spawn.delay_ms >= shortest_respawn_ms ? sum : fmt::format("max({}, {})", shortest_respawn_ms, sum);
}

/// A spawn's x, y, spread_x and spread_y.
std::array<int, 4> area_of(const SpawnLine& spawn, const Grid& grid, Diagnostics& diagnostics) {
    const std::array<int, 4> whole_map{grid.width() / 2, grid.height() / 2, grid.width() / 2, grid.height() / 2};
    if (spawn.at == Cell{}) return whole_map;
    const int spread_x = spawn.spread_x < 0 ? grid.width() : spawn.spread_x;
    const int spread_y = spawn.spread_y < 0 ? grid.height() : spawn.spread_y;
    if (!grid.bounds().contains(spawn.at)) {
        diagnostics.warn("spawns are off their maps, and spawn anywhere on them", spawn.origin,
                         fmt::format("({}, {}) is off {}, which is {} × {}, so these spawn anywhere on it.", spawn.at.x,
                                     spawn.at.y, spawn.map, grid.width(), grid.height()));
        return whole_map;
    }
    if (grid.any_open(Rect::around(spawn.at, spread_x, spread_y).cut_to(grid.bounds())))
        return {spawn.at.x, spawn.at.y, spread_x, spread_y};
    // A run would make the same move, but warn of it every time.
    const Cell open = grid.nearest_open(spawn.at).value_or(spawn.at);
    diagnostics.warn("spawns are on blocked cells, and move to the nearest open one", spawn.origin,
                     fmt::format("({}, {}) of {} is blocked, so this spawn moves to ({}, {}).", spawn.at.x, spawn.at.y,
                                 spawn.map, open.x, open.y));
    return {open.x, open.y, 0, 0};
}

void map_spawns(const ServerData& data, ImportedWorld& world, Diagnostics& diagnostics) {
    std::string& table = world.files["spawns.csv"] = "id,scene,npc,count,x,y,spread_x,spread_y,respawn_ms\n";
    for (const SpawnLine& spawn : data.spawns) {
        if (spawn.count == 0) continue;
        const Grid& grid = data.maps.at(spawn.map);
        if (!grid.any_open(grid.bounds()))
            fail(spawn.origin, fmt::format("{} has no open cell. Remove this spawn.", spawn.map));
        const auto [x, y, spread_x, spread_y] = area_of(spawn, grid, diagnostics);
        table += fmt::format("{},{},{},{},{},{},{},{},{}\n", first_monster_id + world.monsters, csv_cell(spawn.map),
                             spawn.monster, spawn.count, x, y, spread_x, spread_y, csv_cell(respawn_cell(spawn)));
        world.monsters += spawn.count;
        if (world.monsters > max_actors)
            fail(spawn.origin,
                 fmt::format("with this spawn there are over {} monsters. Take fewer maps with --scene.", max_actors));
    }
}

/// A tuning with one hunter for every 20 monsters of a map, of the first build that has their mean level.
std::string hunters_tuning(const ServerData& data) {
    struct Population {
        std::int64_t monsters = 0;
        std::int64_t levels = 0;
    };
    std::map<std::string, Population> maps;
    for (const SpawnLine& spawn : data.spawns) {
        maps[spawn.map].monsters += spawn.count;
        maps[spawn.map].levels += std::int64_t{spawn.count} * data.monsters.at(spawn.monster).level;
    }
    std::string text =
        "# Hunters for every map: npcsim run world.toml --tuning hunters.toml\n# Each base is a row of players.csv.\n";
    for (const auto& [name, population] : maps) {
        if (population.monsters == 0) continue;
        const std::int64_t level = population.levels / population.monsters;
        const char* build = level <= 10   ? "swordsman20"
                            : level <= 25 ? "swordsman40"
                            : level <= 50 ? "knight70"
                                          : "knight95";
        const Grid& grid = data.maps.at(name);
        text += fmt::format(
            "\n[players.{0}]\nbase = \"{1}\"\nbehavior = \"hunt\"\nscene = \"{2}\"\ncount = {3}\nat = [{4}, {5}]\n"
            "spread = [{4}, {5}]\nrespawn_ms = 10000\n",
            toml_key("hunters_" + name), build, name, (population.monsters + 19) / 20, grid.width() / 2,
            grid.height() / 2);
    }
    return text;
}

} // namespace

std::int64_t ImportedWorld::skill_rows() const {
    std::int64_t sum = 0;
    for (const auto& [name, use] : skills) sum += use.rows;
    return sum;
}

std::int64_t ImportedWorld::skill_rows_modelled() const {
    std::int64_t sum = 0;
    for (const auto& [name, use] : skills) sum += use.rows_modelled;
    return sum;
}

ImportedWorld map_to_world(const ServerData& data, std::string_view server, Diagnostics& diagnostics) {
    ImportedWorld world;
    map_monsters(data, world);
    map_skill_rows(data, world, diagnostics);
    map_spawns(data, world, diagnostics);
    world.files["elements.csv"] = element_table(data);
    world.files["sizes.csv"] = size_table(data);
    world.files["hunters.toml"] = hunters_tuning(data);
    world.files["ruleset.toml"] = embedded::ruleset_toml();
    world.files["players.csv"] = embedded::players_csv();

    constexpr std::string_view blank = "@MONSTER@";
    std::string& duel = world.files["duel.toml"] = embedded::duel_toml();
    duel.replace(duel.find(blank), blank.size(), std::to_string(data.monsters.begin()->first));

    std::string& scenario = world.files["world.toml"] = fmt::format(world_header, server);
    for (const auto& [name, grid] : data.maps) {
        scenario += fmt::format("\n[scene.{}]\nmap = \"maps/{}.map\"\n", toml_key(name), name);
        world.files["maps/" + name + ".map"] = format_map(grid);
    }
    world.scenes = std::ssize(data.maps);
    return world;
}

} // namespace npcsim::importing
