#include "ops/init.hpp"

#include "core/error.hpp"
#include "formats/io/json.hpp"
#include "formats/loader.hpp"
#include "ops/init/guessed_scenario.hpp"
#include "ops/support/outputs.hpp"
#include "settings/schema/json_schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

namespace npcsim::ops {
namespace {

constexpr const char* starter_scenario = R"(#:schema ./npcsim.schema.json
# The line above lets an editor complete and check these keys. `npcsim settings` lists them all.

name = "starter"
seed = 1          # the same seed always gives the same run
duration = "3m"

# A timer that is no multiple of the tick still gives its exact rate.
[rules]
exact_timers = true

# Monsters and their homes are tables, for a spreadsheet. Save them as CSV or as .xlsx.
# An empty cell means the default, and any key of [npc] or [spawn] can be a column.
[tables]
npcs = "npcs.csv"
spawns = "spawns.csv"

# An open field. For walls, give map = "FILE" instead of size: a Tiled map, or a Moving AI one.
[scene.meadow]
size = [48, 32]
safe = [[0, 12, 5, 8]] # x, y, width, height: nobody fights here

# The skills and drops columns of npcs.csv name these.
[skill.swipe]
radius = 1
power_percent = 150
cooldown_ms = 4000

[drop.pelts]
items = [
  { item = "pelt", chance_per_10000 = 5000 },
  { item = "fang", chance_per_10000 = 1000, count = 2 },
]

# Bots play the players. These hunt the nearest monster, and rest when they are hurt.
[players.hunters]
behavior = "hunt"
at = [8, 16]
spread = 2
count = 4
hp = 500
attack_min = 20
attack_max = 35
defense = 4
alert_radius = 16
rest_percent = 50
rest_regen = 40
respawn_ms = 10000

# A run that misses one of these exits 1, so it can guard the balance in CI.
[expect]
kills = { min = 10 }
)";

constexpr const char* starter_tuning = R"(#:schema ./npcsim.schema.json
# A tuning has only what differs from the scenario.
#   npcsim compare scenario.toml tougher.toml                      says what it does
#   npcsim export scenario.toml --tuning tougher.toml -o server    writes it into copies of the tables

[npc."@wolf"] # every type with that tag; "*" is every type
hp = "*1.25"  # a quarter more; "+20" adds

[npc.3]
attack_max = 60
)";

constexpr const char* starter_npcs =
    R"(id,name,rank,tags,hp,attack_min,attack_max,defense,attack_ms,alert_radius,wander_radius,pursue_radius,exp,skills,drops
1,Wolf,normal,wolf,160,10,18,2,1000,6,4,14,10,,pelts
2,Dire wolf,elite,wolf,320,16,28,5,1000,7,3,14,30,,pelts
3,Bear,boss,,1100,25,45,8,1500,5,2,12,150,swipe,pelts
)";

constexpr const char* starter_spawns = R"(id,npc,x,y,spread_x,spread_y,count,respawn_ms
100,1,20,9,5,4,5,20000
200,1,20,24,5,4,5,20000
300,2,32,16,3,6,3,30000
400,3,42,16,0,0,1,60000
)";

void write_new_files(const Path& folder, const FileContents& files, const Context& context) {
    const auto refuse = [](const Path& path) {
        throw InputError(
            fmt::format("{}: it exists already, so nothing was written. Name a new folder.", path.string()));
    };
    for (const auto& [path, text] : files) {
        if (!is_unused(platform::real_path(folder / ".") / path.filename())) refuse(path);
    }
    make_folder(folder);
    // Another process may have made one of the files since that check.
    std::deque<ReservedName> names;
    for (const auto& [path, text] : files) {
        if (names.emplace_back(path).path() != path) refuse(path);
    }
    write_files(files, context.cancel);
}

/// A sheet that cannot be read, such as an empty one, is listed in `result` as left out.
std::vector<StudioTable> read_studio_tables(const InitFromRequest& request, InitFromResult& result) {
    std::vector<StudioTable> tables;
    for (const Path& path : request.tables) {
        TableFile file(read_file(path), Origin::of(path.string()));
        if (!file.is_workbook()) {
            tables.emplace_back(file, "", request.encoding);
            continue;
        }
        for (const std::string& sheet : file.visible_sheets()) {
            try {
                tables.emplace_back(file, sheet, "");
            } catch (const InputError& problem) {
                const std::string place = fmt::format("{}, sheet {}", path.string(), sheet);
                std::string reason = problem.what();
                if (reason.starts_with(place + ": ")) reason.erase(0, place.size() + 2);
                result.tables.push_back({place, "", reason.substr(0, reason.find(". "))});
            }
        }
    }
    return tables;
}

} // namespace

void init(const Path& folder, const Context& context) {
    check_is_folder_name(folder);
    const FileContents files{{folder / "scenario.toml", starter_scenario},
                             {folder / "npcs.csv", starter_npcs},
                             {folder / "spawns.csv", starter_spawns},
                             {folder / "tougher.toml", starter_tuning},
                             {folder / "npcsim.schema.json", to_json(json_schema()) + '\n'}};
    write_new_files(folder, files, context);
}

InitFromResult init_from(const InitFromRequest& request, const Context& context) {
    check_is_folder_name(request.folder);
    InitFromResult result{request.folder / "scenario.toml", {}, {}};
    const std::vector<StudioTable> tables = read_studio_tables(request, result);
    const std::vector<TableGuess> guesses = guess_tables(tables);
    for (const TableGuess& guess : guesses) {
        const auto stats = std::ranges::count_if(guess.columns, &ColumnGuess::is_stat);
        const auto read =
            std::ranges::count_if(guess.columns, [](const ColumnGuess& one) { return !one.keys.empty(); });
        result.tables.push_back({guess.table->origin.describe(), guess.kind, guess.left_out,
                                 static_cast<std::int64_t>(guess.table->row_count), read - stats, stats});
        for (const ColumnGuess& column : guess.columns) {
            if (column.is_refused && guess.left_out.empty())
                result.tables.back().doubts.push_back(fmt::format("{} is {}", column.column->name, column.remark));
        }
    }
    if (std::ranges::none_of(guesses,
                             [](const TableGuess& one) { return one.kind == "npcs" && one.left_out.empty(); })) {
        std::string message =
            "no table can give the NPC types, so nothing was written. Name one with a row for each type.";
        for (const InitFromResult::Table& table : result.tables)
            message += fmt::format("\n{}: {}", table.place,
                                   table.left_out.empty() ? "it looks like a table of " + table.kind : table.left_out);
        throw InputError(message);
    }
    write_new_files(request.folder,
                    {{result.scenario, guessed_scenario(guesses, request.folder)},
                     {request.folder / "npcsim.schema.json", to_json(json_schema()) + '\n'}},
                    context);
    Diagnostics diagnostics;
    diagnostics.attempt([&] { load({result.scenario, {}, {}, {}, {}}, diagnostics); });
    result.errors = diagnostics.errors();
    return result;
}

} // namespace npcsim::ops
