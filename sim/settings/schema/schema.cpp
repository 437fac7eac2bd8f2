#include "settings/schema/schema.hpp"

#include "content/content.hpp"
#include "core/error.hpp"
#include "settings/schema/binding.hpp"
#include "settings/schema/expectation.hpp"

#include <algorithm>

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
    return {files("dict", "A binary NPC dictionary, for [npc]."),
            files("npcs", "A CSV or .xlsx table for [npc], a row named by its id."),
            files("skills", "A CSV or .xlsx table for [skill], a row named by its name."),
            files("drops", "A CSV or .xlsx table for [drop], a row for each entry."),
            files("spawns", "A CSV or .xlsx table for [spawn], a row named by its id."),
            files("players", "A CSV or .xlsx table for [players], a row named by its name.")};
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
        {"npc", "ID", "An NPC type.", keys_of<NpcType>()},
        {"skill", "NAME", "A way to attack, or to aid.", keys_of<Skill>()},
        {"status", "NAME", "A lasting effect that a skill gives.", keys_of<Status>()},
        {"drop", "NAME", "A drop group.", keys_of<DropGroup>()},
        {"ai", "NAME", "An AI profile.", keys_of<Profile>()},
        {"spawn", "NAME", "A refresh point.", keys_of<RefreshPoint>()},
        {"players", "NAME", "A group of players.", keys_of<PlayerGroup>()},
        {"job", "NAME", "A players' job.", keys_of<Job>()},
        {"faction", "NAME", "A side. `monsters` and `players` are built in.", keys_of<Faction>()},
        {"trigger", "NAME", "Conditions, and what to do when they hold.", keys_of<Trigger>()},
        {"script", "NAME", "A Lua script. Naming a file in `npc.ID.script` makes a row by itself.", keys_of<Script>()},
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

const Key* find_key(const std::vector<Key>& keys, std::string_view name) { return find_named(keys, name); }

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
