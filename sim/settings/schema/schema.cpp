#include "settings/schema/schema.hpp"

#include "content/content.hpp"
#include "core/error.hpp"
#include "settings/schema/binding.hpp"
#include "settings/schema/expectation.hpp"

#include <algorithm>
#include <map>
#include <mutex>

namespace npcsim {
namespace {

struct Timeline {
    std::vector<CommandEntry> commands;

    static void keys(auto& self, auto&& key) {
        key("command", self.commands, "Timed commands, each written as [[command]].");
    }
};

std::vector<Key> top_level_keys() {
    std::vector<Key> keys = keys_of<RunSettings>();
    keys.push_back(keys_of<Timeline>().front());
    return keys;
}

std::vector<Key> table_file_keys() {
    const auto files = [](const char* name, const char* meaning) {
        return Key{name, KeyType::table_files, meaning, {}, {}, {}, {}};
    };
    return {
        files("dict", "A binary NPC dictionary, for [npc]."),
        files("npcs", "A CSV or .xlsx table for [npc], a row named by its id."),
        files("skills", "A CSV or .xlsx table for [skill], a row named by its name."),
        files("drops", "A CSV or .xlsx table for [drop], a row for each entry."),
        files("items", "A CSV or .xlsx table for [item], a row named by its name."),
        files("spawns", "A CSV or .xlsx table for [spawn], a row named by its id."),
        files("players", "A CSV or .xlsx table for [players], a row named by its name."),
        files("statuses", "A CSV or .xlsx table for [status], a row named by its name."),
        files("stats", "A CSV or .xlsx table for [stat], a row named by its name."),
        files("resources", "A CSV or .xlsx table for [resource], a row named by its name."),
        files("damage_types", "A CSV or .xlsx table for [damage_type], a row named by its name."),
        files("formulas", "A CSV or .xlsx table for [formula], with the columns name and formula."),
        files("priorities",
              "A table with a row for each priority entry, in order. The column npc or players names its owner."),
        files("effects",
              "A table with a row for each effect, in order. Its owner is of_skill, of_status, of_npc or of_players."),
        files("reactions", "A table with a row for each reaction, in order. The column of_status names its owner."),
        files("outcomes", "A table with a row for each outcome, in order. The column damage_type names its owner.")};
}

/// Any number of an actor's row may be a formula, except an id.
template <class Actors> std::vector<Key> actor_keys() {
    std::vector<Key> keys = keys_of<Actors>();
    for (Key& key : keys) key.takes_formula = key.takes_formula || (key.type == KeyType::integer && key.name != "id");
    return keys;
}

/// Settings point to their keys, and are copied between threads, so the members of patterns are never freed.
const Key& member_of(const Key& pattern, std::string_view name) {
    static std::mutex lock;
    static std::map<std::pair<const Key*, std::string>, Key> members;
    const std::scoped_lock held(lock);
    const auto [entry, is_new] = members.try_emplace({&pattern, std::string(name)}, pattern);
    if (is_new) std::tie(entry->second.name, entry->second.is_member) = std::pair(name, true);
    return entry->second;
}

template <class Row> const Row* find_named(const std::vector<Row>& all, std::string_view name) {
    const auto found = std::find_if(all.begin(), all.end(), [&](const Row& one) { return one.name == name; });
    return found != all.end() ? &*found : nullptr;
}

} // namespace

const std::vector<Table>& all_tables() {
    static const std::vector<Table> tables{
        {"", "", "The run.", top_level_keys()},
        {"rules", "", "The rules that hold everywhere.", keys_of<Rules>()},
        {"tables", "", "Files whose rows fill other tables.", table_file_keys()},
        {"scene", "NAME", "A map and its zones.", keys_of<ScenePlan>()},
        {"npc", "ID", "An NPC type.", actor_keys<NpcType>()},
        {"skill", "NAME", "A way to attack, or to aid.", keys_of<Skill>()},
        {"status", "NAME", "A lasting effect that a skill gives.", keys_of<Status>()},
        {"stat", "NAME", "A stat of the game's own, which every actor has.", keys_of<Stat>()},
        {"resource", "NAME", "A pool such as mana.", keys_of<Resource>()},
        {"lookup", "NAME", "A list or a grid of numbers, for formulas.", keys_of<Lookup>()},
        {"formula", "", "Named parts of formulas.", keys_of<NamedFormulas>()},
        {"damage_type", "NAME", "An attack table and a damage formula.", keys_of<DamageType>()},
        {"drop", "NAME", "A drop group.", keys_of<DropGroup>()},
        {"item", "NAME", "An item that drops.", keys_of<ItemType>()},
        {"ai", "NAME", "An AI profile.", keys_of<Profile>()},
        {"spawn", "NAME", "A refresh point.", keys_of<RefreshPoint>()},
        {"players", "NAME", "A group of players.", actor_keys<PlayerGroup>()},
        {"job", "NAME", "A players' job.", keys_of<Job>()},
        {"faction", "NAME", "A side. `monsters` and `players` are built in.", keys_of<Faction>()},
        {"trigger", "NAME", "Conditions, and what to do when they hold.", keys_of<Trigger>()},
        {"script", "NAME", "A Lua script. Naming a file in `npc.ID.script` makes a row by itself.", keys_of<Script>()},
        {"metric", "NAME", "A metric of the scenario's own.", keys_of<OwnMetric>()},
        {"expect", "METRIC", "What a metric must come to. A miss makes the exit code 1.", keys_of<Expectation>()},
    };
    return tables;
}

const Table* find_table(std::string_view name) { return find_named(all_tables(), name); }

const Table& table_named(std::string_view name) {
    const Table* table = find_table(name);
    if (table == nullptr) throw BrokenInvariant("the schema has every table that the code names");
    return *table;
}

const Key* find_key(const std::vector<Key>& keys, std::string_view name) {
    if (const Key* key = find_named(keys, name); key != nullptr && !key->is_pattern()) return key;
    const auto pattern = std::find_if(keys.begin(), keys.end(), [&](const Key& key) {
        return key.is_pattern() && name.starts_with(key.prefix()) && name != key.prefix();
    });
    return pattern != keys.end() ? &member_of(*pattern, name) : nullptr;
}

std::vector<std::string> names_of(const std::vector<Key>& keys) {
    std::vector<std::string> names;
    names.reserve(keys.size());
    for (const Key& key : keys) names.push_back(key.name);
    return names;
}

std::string Table::path_of(std::string_view row) const { return has_rows() ? name + '.' + std::string(row) : name; }

std::string Table::path_of(std::string_view row, std::string_view key) const {
    return name.empty() ? std::string(key) : path_of(row) + '.' + std::string(key);
}

} // namespace npcsim
