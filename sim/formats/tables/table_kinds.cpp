#include "formats/tables/table_kinds.hpp"

#include "formats/binary/dictionary.hpp"
#include "formats/binary/refresh_points.hpp"
#include "formats/tables/classic_headers.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

struct TableKind {
    std::string_view table;
    std::vector<std::string> naming; // the first of these columns that a table has names its rows
    std::vector<ListOwner> owners{};
};

const TableKind& kind_named(std::string_view kind) {
    static const std::map<std::string_view, TableKind> kinds{
        {"npcs", {"npc", {"id"}}},
        {"spawns", {"spawn", {"id"}}},
        {"skills", {"skill", {"name", "skill", "id"}}},
        {"players", {"players", {"name", "group", "id"}}},
        {"statuses", {"status", {"name", "status", "id"}}},
        {"stats", {"stat", {"name", "stat", "id"}}},
        {"resources", {"resource", {"name", "resource", "id"}}},
        {"damage_types", {"damage_type", {"name", "damage_type", "id"}}},
        {"formulas", {"formula", {"name", "id"}}},
        {"drops", {"drop", {"group"}, {{"group", "drop", "items"}}}},
        {"priorities", {"npc", {"npc", "players"}, {{"npc", "npc", "priority"}, {"players", "players", "priority"}}}},
        {"effects",
         {"skill",
          {"of_skill", "of_status", "of_npc", "of_players"},
          {{"of_skill", "skill", "effects"},
           {"of_status", "status", "effects"},
           {"of_npc", "npc", "attack_effects"},
           {"of_players", "players", "attack_effects"}}}},
        {"reactions", {"status", {"of_status"}, {{"of_status", "status", "reactions"}}}},
        {"outcomes", {"damage_type", {"damage_type"}, {{"damage_type", "damage_type", "outcomes"}}}}};
    return kinds.at(kind);
}

/// Release 0.1.0 skipped these columns, and a studio's tables may have others that look like them.
constexpr std::array<std::string_view, 19> later_columns{
    "impact_ms",     "priority",         "auto_attack", "damage_type", "attack_effects",
    "passives",      "immune",           "arc",         "max_targets", "charges",
    "requires",      "recover_ms",       "off_turn",    "channel_ms",  "pulse_ms",
    "interruptible", "breaks_on_damage", "effects",     "tags"};

void add_users_options(Columns& columns, const Value& options, const Origin& origin) {
    if (!options["ignore"].is_null()) {
        for (const Value& header : options["ignore"].list()) columns.ignored.push_back(header.text());
    }
    if (options["columns"].is_null()) return;
    const std::map<std::string, std::string> stats = columns.renamed;
    for (const auto& [theirs, written] : options["columns"].object()) {
        const std::string& ours = stats.contains(written.text()) ? stats.at(written.text()) : written.text();
        const auto is_prefix = [&](const std::string& prefix) { return ours.starts_with(prefix); };
        if (std::count(columns.known.begin(), columns.known.end(), ours) == 0 &&
            std::none_of(columns.prefixes.begin(), columns.prefixes.end(), is_prefix))
            fail(origin, fmt::format("columns maps \"{}\" to '{}', which is no column of this table. {}", theirs, ours,
                                     suggestion(ours, columns.known)));
        columns.renamed[theirs] = ours;
    }
}

} // namespace

std::vector<ListOwner> list_owners(std::string_view kind) { return kind_named(kind).owners; }

const Table& table_for(std::string_view kind) { return table_named(kind_named(kind).table); }

const std::vector<Key>& column_keys(std::string_view kind) {
    const std::vector<ListOwner>& owners = kind_named(kind).owners;
    return owners.empty() ? table_for(kind).keys : owners.front().list().members;
}

Columns columns_for(std::string_view kind, const Value& options, const Origin& origin, const DeclaredNames& declared) {
    const std::vector<std::string>& naming = kind_named(kind).naming;
    Columns columns{naming, naming, {}, {}, options["sheet"], std::string(kind)};
    const bool is_of_first_release = kind == "npcs" || kind == "skills" || kind == "players";
    for (const Key& key : column_keys(kind)) {
        if (key.name == "damage_type" && is_of_first_release && !declared.has_damage_types) continue;
        if (kind == "formulas") columns.known.emplace_back("formula");
        else if (key.is_pattern()) columns.prefixes.emplace_back(key.prefix());
        else columns.known.push_back(key.name);
        if (is_pair(key))
            columns.known.insert(columns.known.end(), {pair_columns(key).first, pair_columns(key).second});
    }
    if (is_of_first_release && !declared.has_model)
        columns.exact_only.assign(later_columns.begin(), later_columns.end() - (kind == "npcs" ? 1 : 0));
    for (const std::string& stat : kind == "npcs" || kind == "players" ? declared.stats : std::vector<std::string>{}) {
        if (std::count(naming.begin(), naming.end(), stat) > 0) continue;
        columns.known.push_back(stat);
        columns.renamed[stat] = "stats." + stat;
    }
    // The CSV that `convert` writes must load as a table too.
    if (kind == "npcs") {
        columns.known.insert(columns.known.end(), {"base_speed", "script_id", std::string(npc_type_column)});
        for (const std::string& column : dictionary_only_columns()) {
            const auto is_same = [&](const std::string& stat) {
                return normalised_header(stat) == normalised_header(column);
            };
            if (std::none_of(declared.stats.begin(), declared.stats.end(), is_same)) columns.ignored.push_back(column);
        }
    }
    if (kind == "spawns") columns.ignored.emplace_back(extra_column);
    add_users_options(columns, options, origin);
    return columns;
}

std::pair<std::string, std::string> pair_columns(const Key& key) {
    if (key.name == "at") return {"x", "y"};
    return {key.name + "_x", key.name + "_y"};
}

bool is_pair(const Key& key) { return key.type == KeyType::cell || key.type == KeyType::extent; }

} // namespace npcsim
