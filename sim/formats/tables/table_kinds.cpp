#include "formats/tables/table_kinds.hpp"

#include "formats/binary/dictionary.hpp"
#include "formats/binary/refresh_points.hpp"
#include "formats/io/file_options.hpp"
#include "formats/tables/classic_headers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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
        {"items", {"item", {"name", "item", "id"}}},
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
constexpr std::array<std::string_view, 24> later_columns{
    "impact_ms",      "priority",   "auto_attack",   "damage_type",   "attack_effects",   "passives",
    "immune",         "arc",        "max_targets",   "charges",       "requires",         "recover_ms",
    "off_turn",       "channel_ms", "pulse_ms",      "interruptible", "breaks_on_damage", "effects",
    "attack_hold_ms", "flinch_ms",  "square_ranges", "lock_ms",       "placeholder",      "tags"};

/// Returns the column that a name in `columns` or `scale` stands for. A stat is named without its prefix.
std::string column_named(const std::string& name, const Columns& columns, const std::set<std::string>& stats,
                         const Origin& origin, std::string_view subject) {
    if (stats.contains(name)) return "stats." + name;
    const auto is_prefix = [&](const std::string& prefix) { return name.starts_with(prefix); };
    if (std::ranges::count(columns.known, name) == 0 && std::ranges::none_of(columns.prefixes, is_prefix))
        fail(origin, fmt::format("{} '{}', which is no column of this table. {}", subject, name,
                                 suggestion(name, columns.known)));
    return name;
}

void add_users_options(Columns& columns, const std::set<std::string>& stats, const Value& options,
                       const Origin& origin) {
    for (std::string& header :
         FileOptions(options, origin).texts("ignore", R"(be a list of headers, such as ["icon", "model"])"))
        columns.ignored.push_back(std::move(header));
    for (const auto& [name, factor] : std::exchange(columns.options.scales, {}))
        columns.options.scales.emplace(column_named(name, columns, stats, origin, "scale names"), factor);

    constexpr std::string_view rule = R"(columns must map your headers to ours, such as { "Sight" = "alert_radius" })";
    const Value& mapping = options["columns"];
    if (!mapping.is_null() && !mapping.is<Value::Object>()) fail(origin, rule);
    std::set<std::string> mapped;
    for (const auto& [theirs, targets] : mapping.is_null() ? Value::Object{} : mapping.object()) {
        mapped.insert(normalised_header(theirs));
        for (const Value& ours : targets.is<Value::List>() ? targets.list() : Value::List{targets}) {
            if (!ours.is<std::string>()) fail(origin, rule);
            columns.renamed.emplace(theirs, column_named(ours.text(), columns, stats, origin.at(targets.line),
                                                         fmt::format("columns maps \"{}\" to", theirs)));
        }
    }
    for (const std::string& stat : stats) {
        if (!mapped.contains(normalised_header(stat))) columns.renamed.emplace(stat, "stats." + stat);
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
    Columns columns{naming, naming, {}, {}, TableOptions(options, origin), std::string(kind)};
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
    columns.stats = declared.stats;
    std::set<std::string> stats;
    for (const std::string& stat : kind == "npcs" || kind == "players" ? declared.stats : std::vector<std::string>{}) {
        if (std::count(naming.begin(), naming.end(), stat) > 0) continue;
        columns.known.push_back(stat);
        stats.insert(stat);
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
    add_users_options(columns, stats, options, origin);
    return columns;
}

std::pair<std::string, std::string> pair_columns(const Key& key) {
    if (key.name == "at") return {"x", "y"};
    return {key.name + "_x", key.name + "_y"};
}

bool is_pair(const Key& key) { return key.type == KeyType::cell || key.type == KeyType::extent; }

} // namespace npcsim
