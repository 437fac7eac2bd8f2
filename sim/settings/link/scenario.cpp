#include "settings/link/scenario.hpp"

#include "core/error.hpp"
#include "settings/link/builder.hpp"
#include "settings/link/cell_budget.hpp"
#include "settings/numbers.hpp"
#include "settings/schema/binding.hpp"
#include "settings/schema/layer.hpp"

#include <fmt/format.h>

#include <tuple>

namespace npcsim {
namespace {

template <class Defined>
Defined bound(const Table& table, const std::string& name, const Row& row, Millis tick_length) {
    Defined result;
    result.row = name;
    result.key = table.path_of(name);
    bind_row(result, tick_length, [&](auto&& visit) {
        for (const Setting& setting : row.settings) visit(setting.key->name, setting.value);
    });
    return result;
}

template <class Defined> void bind_table(const Builder& builder, std::string_view name, std::vector<Defined>& rows) {
    const Table& table = table_named(name);
    rows.reserve(builder.settings.rows(table).size());
    for (const auto& [row_name, row] : builder.settings.rows(table)) {
        rows.push_back(bound<Defined>(table, row_name, row, Millis{builder.content.run.tick_ms}));
    }
}

/// A type with a text id takes its number from that text, so that adding a type changes no other type's number.
void number_types(const Builder& builder) {
    constexpr std::uint32_t sign_bit = 1U << 31;
    std::set<std::uint32_t> taken;
    Content& content = builder.content;
    for (NpcType& type : content.npc_types) {
        if (const std::optional<std::int64_t> id = parse_integer(type.row); id && *id <= max_number) {
            type.id = static_cast<std::int32_t>(*id);
            continue;
        }
        auto number = static_cast<std::uint32_t>(name_of(type.row)) | sign_bit;
        while (!taken.insert(number).second) number = (number + 1) | sign_bit;
        content.names.try_emplace(name_of(type.row), type.row);
        type.id = static_cast<std::int32_t>(number);
    }
    if (std::ranges::any_of(content.npc_types, [](const NpcType& type) { return !parse_integer(type.row); }))
        builder.type_words = builder.settings.row_names("npc");
    for (PlayerGroup& group : content.player_groups) {
        for (const TypeId& prey : group.prey) {
            if (const NpcType* type = find_row(content.npc_types, prey.row)) group.prey_ids.push_back(type->id);
        }
    }
}

void bind_tables(Builder& builder) {
    Content& content = builder.content;
    const Row& top = builder.settings.only_row("");
    content.run = bound<RunSettings>(table_named(""), "", top, Millis{1});
    content.rules =
        bound<Rules>(table_named("rules"), "", builder.settings.only_row("rules"), Millis{content.run.tick_ms});
    bind_table(builder, "scene", content.scenes);
    bind_table(builder, "npc", content.npc_types);
    bind_table(builder, "skill", content.skills);
    bind_table(builder, "drop", content.drop_groups);
    bind_table(builder, "item", content.item_types);
    bind_table(builder, "metric", content.own_metrics);
    bind_table(builder, "ai", content.profiles);
    bind_table(builder, "spawn", builder.refresh_points);
    bind_table(builder, "players", content.player_groups);
    bind_table(builder, "job", content.jobs);
    bind_table(builder, "status", content.statuses);
    bind_table(builder, "faction", content.factions);
    bind_table(builder, "trigger", content.triggers);
    bind_table(builder, "script", content.scripts);
    bind_table(builder, "stat", content.stats);
    bind_table(builder, "resource", content.resources);
    bind_table(builder, "lookup", content.lookups);
    bind_table(builder, "damage_type", content.damage_types);
    content.named_formulas =
        bound<NamedFormulas>(table_named("formula"), "", builder.settings.only_row("formula"), content.tick_length());
    number_types(builder);
    if (content.run.duration.n / content.run.tick_ms > max_ticks) {
        builder.diagnostics.error(top.origin_of("duration"),
                                  fmt::format("duration is over {} ticks. Shorten it, or raise tick_ms.", max_ticks));
    }
}

/// The order of a drop table's rows must not change a result, nor show as a difference in settings.
void sort_drop_entries(Settings& settings) {
    for (auto& [name, row] : settings.rows(table_named("drop"))) {
        for (Setting& items : row.settings) {
            Value::List entries = items.value.list();
            const auto rank = [](const Value& entry) {
                return std::tuple(entry["item"].text(), entry["count"].integer(), entry["chance_per_10000"].integer(),
                                  entry["rebirth"].integer(), entry["attributes"].text());
            };
            std::sort(entries.begin(), entries.end(),
                      [&](const Value& a, const Value& b) { return rank(a) < rank(b); });
            items.value = std::move(entries);
        }
    }
}

/// A scenario's own profile may claim a built-in profile's number. The built-in profile then loses its number.
void release_claimed_numbers(Settings& settings) {
    Settings::Rows& profiles = settings.rows(table_named("ai"));
    for (auto& [name, row] : profiles) {
        const Setting* number = row.find("number");
        if (number == nullptr || number->origin.source != nullptr) continue;
        const auto has_number = [&](const auto& other) { return other.second.value("number") == number->value; };
        if (std::count_if(profiles.begin(), profiles.end(), has_number) > 1) row.erase("number");
    }
}

void lay_out_scene(const Builder& builder, ScenePlan& scene) {
    scene.name_hash = hash_text(scene.row);
    if (const auto map = builder.maps.find(scene.map.path); map != builder.maps.end()) scene.grid = map->second;
    else if (scene.size) scene.grid = std::make_shared<Grid>(Grid::open_field(scene.size->x, scene.size->y));
    else if (!builder.diagnostics.has_refused(scene.key + ".size"))
        builder.error(scene, "map", "is missing. Give the scene a map, or size = [width, height].");
    if (scene.grid == nullptr) return;

    if (scene.size && (scene.size->x != scene.grid->width() || scene.size->y != scene.grid->height())) {
        builder.error(scene, "size",
                      fmt::format("contradicts its map, which is {} × {}. Remove it.", scene.grid->width(),
                                  scene.grid->height()));
    }
    for (const Rect& zone : scene.safe) {
        if (!zone.cut_to(scene.grid->bounds()).empty()) continue;
        builder.error(scene, "safe",
                      fmt::format("has a zone at ({}, {}) that covers no cell of the map", zone.left, zone.top));
    }
}

void check_size_of_scenes(const Builder& builder) {
    const std::vector<ScenePlan>& scenes = builder.content.scenes;
    if (scenes.size() > max_scenes) {
        fail(builder.origin(scenes[max_scenes], ""),
             fmt::format("{} takes the world past its limit of {} scenes. Split the world.", scenes[max_scenes].key,
                         max_scenes));
    }
    CellBudget budget;
    std::set<std::string_view> counted;
    for (const ScenePlan& scene : scenes) {
        const auto map = builder.maps.find(scene.map.path);
        if (map == builder.maps.end() && scene.size)
            budget.spend(std::int64_t{scene.size->x} * scene.size->y, scene.row, builder.origin(scene, "size"));
        if (map != builder.maps.end() && counted.insert(map->first).second)
            budget.spend(std::int64_t{map->second->width()} * map->second->height(), scene.row,
                         builder.origin(scene, "map"));
    }
}

void lay_out_scenes(const Builder& builder) {
    check_size_of_scenes(builder);
    if (builder.content.scenes.empty()) {
        builder.diagnostics.error(builder.settings.only_row("").origin,
                                  "there is no scene. Add [scene.NAME] with a map, or size = [width, height].");
    }
    std::uint32_t index = 0;
    for (ScenePlan& scene : builder.content.scenes) {
        scene.index = index++;
        lay_out_scene(builder, scene);
    }
}

std::vector<Expectation> read_expectations(const Builder& builder) {
    std::vector<Expectation> expectations;
    bind_table(builder, "expect", expectations);
    for (Expectation& expectation : expectations) {
        expectation.origin = builder.origin(expectation, "");
        if (!expectation.min && !expectation.max)
            builder.error(expectation, "min", "and max are both missing. Give at least one.");
        if (expectation.min && expectation.max && *expectation.min > *expectation.max)
            builder.error(expectation, "min", "is above its max");
    }
    return expectations;
}

} // namespace

const Row& Builder::row_of(const Definition& row) const {
    return settings.rows(std::string_view(row.key).substr(0, row.key.find('.'))).find(row.row)->second;
}

const Origin& Builder::origin(const Definition& row, std::string_view key) const { return row_of(row).origin_of(key); }

void Builder::error(const Definition& row, std::string_view key, std::string_view problem) const {
    if (diagnostics.has_refused(row.key + '.' + std::string(key))) return;
    diagnostics.error(origin(row, key), fmt::format("{}.{} {}", row.key, key, problem));
}

Name Builder::register_name(const std::string& text, const Origin& where) const {
    const Name name = name_of(text);
    const std::string& holder = content.names.try_emplace(name, text).first->second;
    if (holder != text)
        diagnostics.error(where, fmt::format("'{}' and '{}' happen to hash alike. Rename one.", holder, text));
    return name;
}

Name Builder::register_path(std::string path) const {
    while (content.names.try_emplace(name_of(path), path).first->second != path) path += '\'';
    return name_of(path);
}

Origin Builder::entry_origin(const Definition& row, std::string_view key, std::size_t index) const {
    const Value& list = row_of(row).value(key);
    return origin(row, key).at(list.is<Value::List>() && index < list.list().size() ? list.list()[index].line : 0);
}

void ArgumentCheck::operator()(const char* key, bool given, bool needed, bool allowed) const {
    if (!given && needed) throw InputError(fmt::format("{} needs '{}'", subject, key));
    if (given && !needed && !allowed) throw InputError(fmt::format("{} takes no '{}'. Remove it.", subject, key));
}

const Profile* Builder::profile_named(Name name) const {
    const auto text = content.names.find(name);
    return name != Name::none && text != content.names.end() ? find_row(content.profiles, text->second) : nullptr;
}

bool Builder::has_open_cell(const Grid& grid) const {
    const auto [entry, is_new] = grids_with_open_cell.try_emplace(&grid);
    if (is_new) entry->second = grid.any_open(grid.bounds());
    return entry->second;
}

std::string Builder::suggest_row(std::string_view table, std::string_view name) const {
    if (!diagnostics.shows_next_error()) return "";
    auto index = names_by_table.find(table);
    if (index == names_by_table.end()) index = names_by_table.emplace(table, settings.row_names(table)).first;
    return index->second.suggestion(name);
}

void Builder::report_unknown(std::string_view table, const std::string& name, const Origin& where,
                             const std::string& path) const {
    const std::map<std::string_view, std::string_view> nouns{
        {"npc", "NPC type"}, {"drop", "drop group"}, {"ai", "profile"}, {"damage_type", "damage type"}};
    const std::string_view noun = nouns.contains(table) ? nouns.at(table) : table;
    diagnostics.error(where, fmt::format("{}: unknown {} '{}'. {}", path, noun, name, suggest_row(table, name)));
}

Scenario build_scenario(Settings settings, MapSet maps, Diagnostics& diagnostics) {
    settings.resolve_bases(diagnostics);
    diagnostics.stop_unless_thorough();
    sort_drop_entries(settings);
    release_claimed_numbers(settings);
    imply_factions(settings, diagnostics);

    const auto content = std::make_shared<Content>();
    Builder builder{settings, maps, diagnostics, *content};
    bind_tables(builder);
    link_factions(builder);
    link_game_model(builder);
    link_statuses(builder);
    link_skills(builder);
    link_loadouts(builder);
    link_drops(builder);
    link_prices(builder);
    link_own_metrics(builder);
    link_scripts(builder);
    lay_out_scenes(builder);
    RoleMaker roles(builder);
    link_spawns(builder, roles);
    std::vector<Expectation> expectations = read_expectations(builder);
    diagnostics.stop_unless_thorough();
    const auto lacks_grid = [](const ScenePlan& scene) { return scene.grid == nullptr; };
    if (content->scenes.empty() || std::any_of(content->scenes.begin(), content->scenes.end(), lacks_grid))
        diagnostics.stop_on_errors();

    link_spawn_templates(builder, roles);
    link_triggers(builder, roles);
    link_commands(builder);
    review_variables_read(builder);
    diagnostics.stop_on_errors();
    link_reachable_summons(builder, roles);
    mark_scripted_scenes(builder);
    content->build_indexes();
    review_changes(builder);
    diagnostics.stop_on_errors();
    return {std::move(settings), std::move(maps), content, std::move(expectations)};
}

Scenario scenario_from_tree(const Value& tree, MapSet maps, const Origin& origin, Diagnostics& diagnostics) {
    Settings settings;
    apply_layer(settings, layer_from_tree(tree, origin, diagnostics), diagnostics);
    diagnostics.stop_on_errors();
    return build_scenario(std::move(settings), std::move(maps), diagnostics);
}

Value spelled_out(const Value& tree) {
    try {
        Settings settings;
        Diagnostics diagnostics;
        apply_layer(settings, layer_from_tree(tree, Origin::of(""), diagnostics), diagnostics);
        diagnostics.stop_on_errors();
        release_claimed_numbers(settings);
        return settings.to_tree();
    } catch (const InputError&) {
        return tree; // the tree comes from a later version
    }
}

} // namespace npcsim
