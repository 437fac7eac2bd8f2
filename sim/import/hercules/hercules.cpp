// The front end for Hercules. A server's own monsters and skill rows are in mob_db2.conf and mob_skill_db2.conf, which
// are read after the stock files.

#include "import/front_ends.hpp"
#include "import/hercules/config.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim::importing {
namespace hercules {
namespace {

using Visit = std::function<void(const Field&)>;

void with_file(Reading& reading, const std::string& name, const Visit& visit) {
    const ServerFile file = reading.files.text(name);
    const Value tree = parse_config(file.bytes, file.origin);
    visit(Field(tree, "the file", file.origin.at(1)));
}

/// Visits the entries of db/pre-re/NAME.conf, and then those of db/NAME2.conf if there is one.
void each_entry(Reading& reading, const std::string& name, const Visit& visit) {
    const auto visit_list = [&](const Field& file) {
        for (const Field& entry : file.required(name).items()) reading.diagnostics.attempt([&] { visit(entry); });
    };
    with_file(reading, "db/pre-re/" + name + ".conf", visit_list);
    if (const std::string own = "db/" + name + "2.conf"; reading.files.has(own)) with_file(reading, own, visit_list);
}

/// Older databases have a constant's number in its place.
std::size_t constant(const Field& field, WordList words, std::string_view prefix) {
    if (!parse_integer(field.text())) return field.word(words, prefix);
    return static_cast<std::size_t>(field.number(0, static_cast<int>(words.size()) - 1));
}

std::vector<Field> pair_in(const Field& field) {
    std::vector<Field> items = field.items();
    if (items.size() != 2) field.refuse("must have two values");
    return items;
}

void read_drops(const Field& group, std::vector<Drop>& drops) {
    if (group) drops.clear();
    for (const Field& drop : group.members())
        drops.push_back({drop.name(), (drop.is_list() ? pair_in(drop)[0] : drop).number()});
}

void read_kind(const Field& entry, Monster& monster, Diagnostics& diagnostics) {
    if (const Field size = entry["Size"]) monster.size = constant(size, size_words, "Size_");
    if (const Field race = entry["Race"]) monster.race = race_words.at(constant(race, race_words, "RC_"));
    if (const Field element = entry["Element"]) {
        monster.element = constant(pair_in(element)[0], element_words, "Ele_");
        monster.element_level = pair_in(element)[1].number(1, element_levels);
    }
    if (const Field modes = entry["Mode"]) {
        monster.mode = modes.is_scalar() ? static_cast<std::uint32_t>(modes.number()) : 0;
        if (!modes.is_scalar()) read_modes(modes, monster.mode, diagnostics);
    }
}

constexpr std::array<std::string_view, 32> monster_keys{"Id",           "SpriteName",
                                                        "Name",         "JName",
                                                        "Inherit",      "Lv",
                                                        "Hp",           "Sp",
                                                        "Exp",          "JExp",
                                                        "AttackRange",  "Attack",
                                                        "Def",          "Mdef",
                                                        "Stats",        "ViewRange",
                                                        "ChaseRange",   "Size",
                                                        "Race",         "RaceGroup",
                                                        "Element",      "Mode",
                                                        "MoveSpeed",    "AttackDelay",
                                                        "AttackMotion", "DamageMotion",
                                                        "MvpExp",       "MvpDrops",
                                                        "Drops",        "DamageTakenRate",
                                                        "ViewData",     "ClientAttackMotion"};

void read_monster(Reading& reading, const Field& entry) {
    constexpr std::array<std::string_view, 6> stats{"Str", "Agi", "Vit", "Int", "Dex", "Luk"};
    entry.check_keys(monster_keys, reading.diagnostics);
    const int id = entry.required("Id").number(1);
    const auto earlier = reading.data.monsters.find(id);
    if (earlier != reading.data.monsters.end() && earlier->second.origin.source == entry.origin().source) {
        reading.diagnostics.warn("monsters are defined twice", entry.origin(),
                                 fmt::format("monster {} is also on line {}, and this later entry counts.", id,
                                             earlier->second.origin.place));
    }
    Monster monster;
    if (earlier != reading.data.monsters.end() && entry["Inherit"] && entry["Inherit"].flag()) {
        monster = earlier->second;
        entry["SpriteName"].read(monster.sprite);
        entry["Name"].read(monster.name);
    } else {
        monster.sprite = entry.required("SpriteName").text();
        monster.name = entry.required("Name").text();
        monster.attack_range = monster.view_range = monster.chase_range = 1;
        monster.attack_delay_ms = 4000;
        monster.attack_motion_ms = 2000;
    }
    monster.id = id;
    monster.origin = entry.origin();
    for (const auto& [key, member] : {std::pair("Lv", &Monster::level),
                                      {"Hp", &Monster::hp},
                                      {"Exp", &Monster::exp},
                                      {"AttackRange", &Monster::attack_range},
                                      {"Def", &Monster::defense},
                                      {"Mdef", &Monster::magic_defense},
                                      {"ViewRange", &Monster::view_range},
                                      {"ChaseRange", &Monster::chase_range},
                                      {"MoveSpeed", &Monster::step_ms},
                                      {"AttackDelay", &Monster::attack_delay_ms},
                                      {"AttackMotion", &Monster::attack_motion_ms},
                                      {"DamageMotion", &Monster::damage_motion_ms},
                                      {"DamageTakenRate", &Monster::damage_taken_percent}}) {
        entry[key].read(monster.*member);
    }
    if (const Field attack = entry["Attack"]; attack.is_scalar()) monster.attack = {attack.number(), attack.number()};
    else if (attack) monster.attack = {pair_in(attack)[0].number(), pair_in(attack)[1].number()};
    entry["Stats"].check_keys(stats, reading.diagnostics);
    for (std::size_t i = 0; i < stats.size(); ++i) entry["Stats"][stats.at(i)].read(monster.stats.at(i));
    read_kind(entry, monster, reading.diagnostics);
    read_drops(entry["Drops"], monster.drops);
    read_drops(entry["MvpDrops"], monster.mvp_drops);
    add_monster(reading.data, std::move(monster));
}

void read_skill_range(Reading& reading, const Field& entry) {
    std::vector<int>& ranges = reading.data.skill_ranges[entry.required("Name").text()] = {};
    const Field range = entry["Range"];
    for (const Field& level : range.is_scalar() ? std::vector{range} : range.members())
        ranges.push_back(level.number(-max_radius, max_radius));
}

/// A value may name a monster, or a mode as one name or a list of them. Of a mode, only its presence matters.
int row_value(const Field& value, const std::map<std::string, int>& ids) {
    if (value.is_list() || value.text().starts_with("MD_")) return 1;
    const auto monster = ids.find(value.text());
    return monster != ids.end() ? monster->second : value.number(-Field::largest);
}

SkillRow read_skill_row(const Field& entry, const std::map<std::string, int>& ids, Diagnostics& diagnostics) {
    constexpr std::array<std::string_view, 17> keys{
        "ClearSkills", "SkillLevel", "SkillState",    "SkillTarget",   "Rate",     "CastTime",
        "Delay",       "Cancelable", "CastCondition", "ConditionData", "val0",     "val1",
        "val2",        "val3",       "val4",          "Emotion",       "ChatMsgID"};
    constexpr std::array<std::string_view, 10> states{"any",     "idle",  "walk", "loot",   "dead",
                                                      "berserk", "angry", "rush", "follow", "anytarget"};
    constexpr std::array<std::string_view, 5> targets{"target", "random", "self", "friend", "master"};
    entry.check_keys(keys, diagnostics);
    SkillRow row{entry.origin(), entry.name()};
    entry["SkillLevel"].read(row.level, 1, 1000);
    if (const Field state = entry["SkillState"]) row.state = static_cast<RowState>(state.word(states, "MSS_"));
    if (const Field target = entry["SkillTarget"]) row.target = read_row_target(target, targets, "MST_");
    entry["Rate"].read(row.rate);
    entry["CastTime"].read(row.cast_ms);
    entry["Delay"].read(row.delay_ms);
    row.cancelable = entry["Cancelable"] && entry["Cancelable"].flag();
    read_condition(entry["CastCondition"], entry["ConditionData"], "MSC_", row);
    for (std::size_t i = 0; i < row.values.size(); ++i) {
        if (const Field value = entry[fmt::format("val{}", i)]) row.values.at(i) = row_value(value, ids);
    }
    return row;
}

void read_skill_rows(Reading& reading) {
    std::map<std::string, int> ids{{"ALL_MOBS_BOSS", -1}, {"ALL_MOBS_NONBOSS", -2}, {"ALL_MOBS", -3}};
    for (const auto& [id, monster] : reading.data.monsters) ids[monster.sprite] = id;
    const auto read_rows = [&](const Field& rows) {
        if (!ids.contains(rows.name())) rows.refuse("is no monster of mob_db. Correct it.");
        const std::vector<Monster*> owners = owners_of_row(reading.data, ids.at(rows.name()), rows.origin());
        for (const Field& entry : rows.members()) {
            const bool clears = entry["ClearSkills"] && entry["ClearSkills"].flag();
            if (!reading.data.skill_ranges.contains(entry.name())) entry.refuse("is no skill of skill_db. Correct it.");
            const SkillRow row = read_skill_row(entry, ids, reading.diagnostics);
            for (Monster* owner : owners) {
                if (clears) owner->skill_rows.clear();
                else owner->skill_rows.push_back(row);
            }
        }
    };
    each_entry(reading, "mob_skill_db", [&](const Field& group) {
        for (const Field& rows : group.members()) reading.diagnostics.attempt([&] { read_rows(rows); });
    });
}

void read_elements(Reading& reading, const Field& file) {
    constexpr std::array<std::string_view, element_levels> levels{"1", "2", "3", "4"};
    for (const Field& victim : file.members()) {
        for (const Field& level : victim.members()) {
            for (const Field& attack : level.members()) {
                reading.data
                    .element_percent[{victim.name_as_word(element_words, "Ele_"), level.name_as_word(levels, "Lv"),
                                      attack.name_as_word(element_words, "Ele_")}] = attack.number(-1000, 10'000);
            }
        }
    }
    for (std::size_t victim = 0; victim < element_words.size(); ++victim) {
        const auto first = reading.data.element_percent.lower_bound({victim, 0, 0});
        if (first != reading.data.element_percent.end() && first->first[0] == victim) continue;
        reading.diagnostics.warn(
            "elements have no table", file.origin(),
            fmt::format("there is no table for {}, so it takes 100% from all. Is the file cut short?",
                        element_words.at(victim)));
    }
}

void read_sizes(Reading& reading) {
    const ServerFile file = reading.files.text("db/pre-re/size_fix.txt");
    std::size_t size = 0;
    Origin last = file.origin.at(1);
    each_line(file.bytes, file.origin, [&](std::string_view line, const Origin& origin) {
        const Value cells = split_line(line, ',');
        if (cells.list().size() < weapon_words.size())
            fail(origin, fmt::format("a row has a figure for each of {} weapons, but this one has {}",
                                     weapon_words.size(), cells.list().size()));
        for (std::size_t weapon = 0; weapon < weapon_words.size(); ++weapon)
            reading.data.size_percent[{weapon, size}] =
                Field(cells.list()[weapon], "a figure", origin).number(0, 10'000);
        ++size;
        last = origin;
    });
    if (size != size_words.size())
        fail(last, fmt::format("the table has three rows, for small, medium and large, but this file has {}", size));
}

void read_databases(Reading& reading) {
    each_entry(reading, "mob_db", [&](const Field& entry) { read_monster(reading, entry); });
    each_entry(reading, "skill_db", [&](const Field& entry) { read_skill_range(reading, entry); });
    // A monster or a skill with an error is missing, and every row that names it would be an error too.
    if (!reading.diagnostics.errors().empty()) return;
    if (reading.data.monsters.empty()) return;
    read_skill_rows(reading);
    with_file(reading, "db/pre-re/attr_fix.conf", [&](const Field& file) { read_elements(reading, file); });
    read_sizes(reading);
}

void read_maps(Reading& reading, const std::set<std::string>& names) {
    constexpr std::size_t version_and_checksum = 18;
    for (const std::string& name : names) {
        const std::string path = "maps/pre-re/" + name + ".mcache";
        if (!reading.files.has(path)) continue;
        reading.diagnostics.attempt([&] {
            const ServerFile file = reading.files.binary(path);
            std::string_view bytes = file.bytes;
            if (bytes.size() >= 2 && (bytes[0] != 1 || bytes[1] != 0))
                fail(file.origin, "this is no map cache of version 1. Build it again.");
            bytes.remove_prefix(std::min(bytes.size(), version_and_checksum));
            if (std::optional<Grid> grid = take_map(bytes, true, name, file.origin))
                reading.data.maps.emplace(name, std::move(*grid));
        });
    }
}

} // namespace
} // namespace hercules

FrontEnd hercules_front_end() { return {"hercules", "mob_db.conf", hercules::read_databases, hercules::read_maps}; }

} // namespace npcsim::importing
