// The front end for rAthena. A database is read from db/, db/pre-re/ and db/import/ in turn, and a later entry changes
// only the keys that it has.

#include "import/front_ends.hpp"
#include "import/rathena/yaml.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace npcsim::importing {
namespace rathena {
namespace {

/// The places in which a file may be, of which a later one overrides an earlier one. Only db/pre-re must have it.
std::vector<std::string> usual_paths(const Reading& reading, const std::string& name) {
    std::vector<std::string> paths;
    for (const std::string folder : {"db/", "db/pre-re/", "db/import/"}) {
        if (folder == "db/pre-re/" || reading.files.has(folder + name)) paths.push_back(folder + name);
    }
    return paths;
}

using VisitEntry = std::function<void(const Field&)>;

/// Reads a database's file, and then the files that its footer imports. No file is read twice.
void read_database(Reading& reading, const std::string& path, std::set<std::string>& done, const VisitEntry& visit) {
    if (!done.insert(path).second) return;
    const ServerFile file = reading.files.text(path);
    warn_if_cut(file, reading.diagnostics);
    const Value tree = parse_yaml(file.bytes, file.origin);
    const Field top(tree, "the file", file.origin.at(1));
    static_cast<void>(top.required("Header"));
    top.check_keys(std::array<std::string_view, 3>{"Header", "Body", "Footer"}, reading.diagnostics);
    if (!top["Body"].is_scalar() || !top["Body"].text().empty()) {
        for (const Field& entry : top["Body"].items()) reading.diagnostics.attempt([&] { visit(entry); });
    }
    if (!top["Footer"] || top["Footer"].is_scalar()) return;
    for (const Field& entry : top["Footer"]["Imports"].items()) {
        const std::string& imported = entry.required("Path").text();
        if ((entry["Mode"] && entry["Mode"].text() == "Renewal") || (entry["Generator"] && entry["Generator"].flag()))
            continue;
        // A checkout has no db/import until the server is built.
        if (reading.files.has(imported)) read_database(reading, imported, done, visit);
        else if (!imported.starts_with("db/import/"))
            reading.diagnostics.warn("imported files are missing", entry.origin(),
                                     fmt::format("there is no {}, so it is left out. Correct the path.", imported));
    }
}

void each_entry(Reading& reading, const std::string& name, const VisitEntry& visit) {
    std::set<std::string> done;
    for (const std::string& path : usual_paths(reading, name)) read_database(reading, path, done, visit);
}

/// The mode that one of the numbered AI types stands for.
std::uint32_t mode_of_ai(const Field& ai) {
    static const std::map<int, std::uint32_t> modes{
        {1, 0x81},    {2, 0x83},    {3, 0x1089},  {4, 0x3885}, {5, 0x2085},  {6, 0},       {7, 0x108B},
        {8, 0x7085},  {9, 0x3095},  {10, 0x84},   {11, 0x84},  {12, 0x2085}, {13, 0x308D}, {17, 0x91},
        {19, 0x3095}, {20, 0x3295}, {21, 0x3695}, {24, 0xA1},  {25, 0x1},    {26, 0xB695}, {27, 0x8084}};
    const auto found = modes.find(ai.number());
    if (found == modes.end())
        ai.refuse(fmt::format("{} is no AI type. They are 01 to 13, 17, 19 to 21, and 24 to 27.", ai.text()));
    // Hercules's bit for a boss means "does not stroll" here.
    return found->second & ~mode::boss;
}

void read_drops(const Field& list, std::vector<Drop>& drops) {
    for (const Field& entry : list.items()) {
        Drop drop{entry.required("Item").text(), entry.required("Rate").number()};
        const std::size_t index = entry["Index"] ? static_cast<std::size_t>(entry["Index"].number()) : drops.size();
        if (index < drops.size()) drops[index] = std::move(drop);
        else drops.push_back(std::move(drop));
    }
}

void read_kind(const Field& entry, Monster& monster, Diagnostics& diagnostics) {
    constexpr std::array<std::string_view, 5> classes{"normal", "boss", "guardian", "battlefield", "event"};
    if (const Field size = entry["Size"]) monster.size = size.word(size_words);
    if (const Field race = entry["Race"]) monster.race = race_words.at(race.word(race_words));
    if (const Field element = entry["Element"]) monster.element = element.word(element_words);
    entry["ElementLevel"].read(monster.element_level, 1, element_levels);
    if (const Field ai = entry["Ai"])
        monster.mode = mode_of_ai(ai) | (monster.mode & (mode::boss | mode::plant | mode::no_cast));
    if (const Field kind = entry["Class"]) {
        const std::string_view word = classes.at(kind.word(classes));
        monster.mode = word == "normal" || word == "event" ? monster.mode & ~mode::boss : monster.mode | mode::boss;
    }
    read_modes(entry["Modes"], monster.mode, diagnostics);
}

constexpr std::array<std::string_view, 43> monster_keys{"Id",           "AegisName",
                                                        "Name",         "JapaneseName",
                                                        "Level",        "Hp",
                                                        "Sp",           "BaseExp",
                                                        "JobExp",       "MvpExp",
                                                        "Attack",       "Attack2",
                                                        "Defense",      "MagicDefense",
                                                        "Resistance",   "MagicResistance",
                                                        "Str",          "Agi",
                                                        "Vit",          "Int",
                                                        "Dex",          "Luk",
                                                        "AttackRange",  "SkillRange",
                                                        "ChaseRange",   "Size",
                                                        "Race",         "RaceGroups",
                                                        "Element",      "ElementLevel",
                                                        "WalkSpeed",    "AttackDelay",
                                                        "AttackMotion", "ClientAttackMotion",
                                                        "DamageMotion", "DamageTaken",
                                                        "Ai",           "Class",
                                                        "Modes",        "MvpDrops",
                                                        "Drops",        "GroupId",
                                                        "Title"};

void read_monster(Reading& reading, const Field& entry) {
    constexpr std::array<std::string_view, 6> stats{"Str", "Agi", "Vit", "Int", "Dex", "Luk"};
    entry.check_keys(monster_keys, reading.diagnostics);
    const int id = entry.required("Id").number(1);
    Monster monster;
    if (const auto earlier = reading.data.monsters.find(id); earlier != reading.data.monsters.end()) {
        monster = earlier->second;
        entry["AegisName"].read(monster.sprite);
        entry["Name"].read(monster.name);
    } else {
        monster.id = id;
        monster.sprite = entry.required("AegisName").text();
        monster.name = entry.required("Name").text();
        monster.step_ms = 150;
    }
    monster.origin = entry.origin();
    for (const auto& [key, member] : {std::pair("Level", &Monster::level),
                                      {"Hp", &Monster::hp},
                                      {"BaseExp", &Monster::exp},
                                      {"Defense", &Monster::defense},
                                      {"MagicDefense", &Monster::magic_defense},
                                      {"AttackRange", &Monster::attack_range},
                                      {"SkillRange", &Monster::view_range},
                                      {"ChaseRange", &Monster::chase_range},
                                      {"WalkSpeed", &Monster::step_ms},
                                      {"AttackDelay", &Monster::attack_delay_ms},
                                      {"AttackMotion", &Monster::attack_motion_ms},
                                      {"DamageMotion", &Monster::damage_motion_ms},
                                      {"DamageTaken", &Monster::damage_taken_percent}}) {
        entry[key].read(monster.*member);
    }
    entry["Attack"].read(monster.attack[0]);
    entry["Attack2"].read(monster.attack[1]);
    for (std::size_t i = 0; i < stats.size(); ++i) entry[stats.at(i)].read(monster.stats.at(i));
    for (const char* key : {"Resistance", "MagicResistance"}) {
        if (entry[key] && entry[key].number() > 0)
            entry[key].refuse("is renewal data. Only pre-renewal can be imported.");
    }
    read_kind(entry, monster, reading.diagnostics);
    read_drops(entry["Drops"], monster.drops);
    read_drops(entry["MvpDrops"], monster.mvp_drops);
    add_monster(reading.data, std::move(monster));
}

void read_skill_range(Reading& reading, const Field& entry, std::map<int, std::string>& names) {
    const int id = entry.required("Id").number();
    if (entry["Name"] || !names.contains(id)) names[id] = entry.required("Name").text();
    std::vector<int>& ranges = reading.data.skill_ranges[names[id]];
    const Field range = entry["Range"];
    if (range) ranges.clear();
    if (range.is_scalar()) return ranges.push_back(range.number(-max_radius, max_radius));
    for (const Field& level : range.items()) ranges.push_back(level.required("Size").number(-max_radius, max_radius));
}

void read_skill_row(Reading& reading, std::string_view line, const Origin& origin,
                    const std::map<int, std::string>& names) {
    constexpr std::array<const char*, 17> columns{
        "MobID",    "the label", "State",      "SkillID", "SkillLv",   "Rate",
        "CastTime", "Delay",     "Cancelable", "Target",  "Condition", "the condition's value",
        "val1",     "val2",      "val3",       "val4",    "val5"};
    constexpr std::array<std::string_view, 10> states{"any",    "idle",  "walk",  "loot",   "dead",
                                                      "attack", "angry", "chase", "follow", "anytarget"};
    constexpr std::array<std::string_view, 5> targets{"target", "randomtarget", "self", "friend", "master"};
    const Value cells = split_line(line, ',');
    const auto cell = [&](std::size_t index) { return Field(cells.list().at(index), columns.at(index), origin); };
    if (cells.list().size() != columns.size() + 2)
        fail(origin,
             fmt::format(
                 "a row has {} columns, but this one has {}. Correct it, or restore the file if it was cut short.",
                 columns.size() + 2, cells.list().size()));
    const std::vector<Monster*> owners = owners_of_row(reading.data, cell(0).number(-3), origin);
    if (cell(1) && cell(1).text() == "clear") {
        for (Monster* owner : owners) owner->skill_rows.clear();
        return;
    }
    const auto skill = names.find(cell(3).number());
    if (skill == names.end())
        cell(3).refuse(fmt::format("{} is not in skill_db.yml. Correct it, or restore that file if it was cut short.",
                                   cell(3).text()));
    SkillRow row{origin,
                 skill->second,
                 cell(4).number(1, 1000),
                 static_cast<RowState>(cell(2).word(states)),
                 read_row_target(cell(9), targets, ""),
                 cell(5).number(),
                 cell(6).number(),
                 cell(7).number(),
                 cell(8).flag()};
    read_condition(cell(10), cell(11), "", row);
    for (std::size_t i = 0; i < row.values.size(); ++i) cell(12 + i).read(row.values.at(i), -Field::largest);
    for (Monster* owner : owners) owner->skill_rows.push_back(row);
}

void read_elements(Reading& reading, const Field& entry) {
    const auto level = static_cast<std::size_t>(entry.required("Level").number(1, element_levels) - 1);
    for (const Field& attack : entry.members()) {
        if (attack.name() == "Level") continue;
        for (const Field& victim : attack.members()) {
            reading.data
                .element_percent[{victim.name_as_word(element_words), level, attack.name_as_word(element_words)}] =
                victim.number(-1000, 10'000);
        }
    }
}

void read_sizes(Reading& reading, const Field& entry) {
    constexpr std::array<std::string_view, weapon_words.size()> weapons{
        "fist",  "dagger",   "1hsword", "2hsword", "1hspear", "2hspear", "1haxe", "2haxe",
        "mace",  "2hmace",   "staff",   "bow",     "knuckle", "musical", "whip",  "book",
        "katar", "revolver", "rifle",   "gatling", "shotgun", "grenade", "huuma", "2hstaff"};
    const std::size_t weapon = entry.required("Weapon").word(weapons);
    for (const Field& size : entry.members()) {
        if (size.name() != "Weapon")
            reading.data.size_percent[{weapon, size.name_as_word(size_words)}] = size.number(0, 10'000);
    }
}

/// YAML that is cut at the end of a line is still valid, so a table that lacks figures gets a warning.
void warn_of_short_tables(Reading& reading) {
    const std::size_t figures = element_words.size() * element_words.size() * element_levels;
    if (reading.data.element_percent.size() < figures) {
        reading.diagnostics.warn("tables lack figures", Origin::of(reading.files.path_of("db/pre-re/attr_fix.yml")),
                                 fmt::format("it has {} of the {} figures, and the rest count as 100. Is it cut short?",
                                             reading.data.element_percent.size(), figures));
    }
    if (!reading.files.has("db/size_fix.yml")) {
        reading.diagnostics.warn("tables lack figures", Origin::of(reading.files.path_of("db/size_fix.yml")),
                                 "this file is missing, so a weapon that db/pre-re/size_fix.yml does not list does "
                                 "100% to every size. Restore it, or fill in sizes.csv.");
    }
}

void read_databases(Reading& reading) {
    std::map<int, std::string> skill_names;
    each_entry(reading, "mob_db.yml", [&](const Field& entry) { read_monster(reading, entry); });
    each_entry(reading, "skill_db.yml", [&](const Field& entry) { read_skill_range(reading, entry, skill_names); });
    // A monster or a skill with an error is missing, and every row that names it would be an error too.
    if (!reading.diagnostics.errors().empty()) return;
    if (reading.data.monsters.empty()) return;
    for (const std::string& path : usual_paths(reading, "mob_skill_db.txt")) {
        const ServerFile file = reading.files.text(path);
        warn_if_cut(file, reading.diagnostics);
        each_line(file.bytes, file.origin, [&](std::string_view line, const Origin& origin) {
            reading.diagnostics.attempt([&] { read_skill_row(reading, line, origin, skill_names); });
        });
    }
    each_entry(reading, "attr_fix.yml", [&](const Field& entry) { read_elements(reading, entry); });
    each_entry(reading, "size_fix.yml", [&](const Field& entry) { read_sizes(reading, entry); });
    warn_of_short_tables(reading);
}

/// The first cache that has a map counts.
void read_maps(Reading& reading, const std::set<std::string>& names) {
    constexpr std::size_t header_bytes = 8;
    constexpr std::size_t name_bytes = 12;
    for (const std::string path : {"db/import/map_cache.dat", "db/pre-re/map_cache.dat", "db/map_cache.dat"}) {
        if (!reading.files.has(path) && path != "db/map_cache.dat") continue;
        const ServerFile file = reading.files.binary(path);
        std::string_view bytes = file.bytes;
        if (bytes.size() < header_bytes) fail(file.origin, "the file is cut short within its header. Restore it.");
        const int count = static_cast<unsigned char>(bytes[4]) | static_cast<unsigned char>(bytes[5]) << 8;
        bytes.remove_prefix(header_bytes);
        for (int number = 1; number <= count; ++number) {
            if (bytes.size() < name_bytes)
                fail(file.origin, fmt::format("the file is cut short at map {} of {}. Restore it.", number, count));
            const std::string name(bytes.substr(0, std::min(bytes.find('\0'), name_bytes)));
            bytes.remove_prefix(name_bytes);
            const bool is_wanted = names.contains(name) && !reading.data.maps.contains(name);
            if (std::optional<Grid> grid =
                    take_map(bytes, is_wanted, fmt::format("{} ({} of {})", name, number, count), file.origin))
                reading.data.maps.emplace(name, std::move(*grid));
        }
    }
}

} // namespace
} // namespace rathena

FrontEnd rathena_front_end() { return {"rathena", "mob_db.yml", rathena::read_databases, rathena::read_maps}; }

} // namespace npcsim::importing
