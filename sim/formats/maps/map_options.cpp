#include "formats/maps/map_options.hpp"

#include "formats/io/file_options.hpp"
#include "formats/maps/tiled_tree.hpp"
#include "formats/tables/sheet.hpp"
#include "settings/schema/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace npcsim {
namespace {

MapRole default_role(std::string word) {
    using enum MapRole;
    static const std::map<std::string, MapRole> roles{
        {"collision", walls},    {"collide", walls},    {"collidable", walls}, {"collider", walls},
        {"wall", walls},         {"blocked", walls},    {"solid", walls},      {"obstacle", walls},
        {"碰撞", walls},         {"阻挡", walls},       {"障碍", walls},       {"spawn", spawn},
        {"spawnpoint", spawn},   {"player", players},   {"safe", safe_zone},   {"safezone", safe_zone},
        {"waypoint", waypoints}, {"patrol", waypoints}, {"route", waypoints}};
    if (word.ends_with('s')) word.pop_back();
    return roles.contains(word) ? roles.at(word) : none;
}

} // namespace

std::string map_file_of(const Value& map) {
    const Value& file = map.is<Value::Object>() ? map["file"] : map;
    return file.is<std::string>() ? file.text() : "";
}

MapOptions::MapOptions(const Value& map, const Origin& origin) {
    if (!map.is<Value::Object>()) return;
    const FileOptions options(map, origin);
    options.allow_only("map", {"file", "columns", "ignore", "blank", "classes", "objects", "project"});
    columns = options.text_map("columns", R"(map your properties to our keys, such as { monster_id = "npc" })");
    ignored = options.texts("ignore", R"(be a list of properties, classes or layers, such as ["music"])");
    blanks = options.blanks();
    project = options.text("project", "be the name of a .tiled-project file");
    reads_objects = options.flag("objects", true);

    std::vector<std::string> keys = names_of(table_named("spawn").keys);
    for (const Key& key : table_named("players").keys) keys.push_back(key.name);
    for (const auto& [theirs, ours] : columns) {
        if (std::find(keys.begin(), keys.end(), ours) != keys.end()) continue;
        fail(origin, fmt::format("columns maps \"{}\" to '{}', which is no key of [spawn] or [players]. {}", theirs,
                                 ours, suggestion(ours, keys)));
    }
    for (const std::string& name : ignored) classes[normalised_header(name)] = MapRole::none;
    for (const auto& [theirs, ours] :
         options.text_map("classes", R"(map your classes or layers to ours, such as { Monsters = "spawn" })")) {
        const MapRole role = default_role(normalised_header(ours));
        if (role == MapRole::none) {
            fail(origin, fmt::format("classes maps \"{}\" to '{}'. Write walls, spawn, players, safe or waypoints.",
                                     theirs, ours));
        }
        classes[normalised_header(theirs)] = role;
    }
}

std::optional<MapRole> MapOptions::stated_role(std::string_view name) const {
    const auto found = classes.find(normalised_header(name));
    return found != classes.end() ? std::optional(found->second) : std::nullopt;
}

MapRole MapOptions::role_of(std::string_view name) const {
    return stated_role(name).value_or(default_role(normalised_header(name)));
}

MapRole MapOptions::role_of_layer(std::string_view name) const {
    constexpr std::array<std::string_view, 7> walls{"collision", "collisions", "collides", "walls",
                                                    "blocked",   "碰撞",       "阻挡"};
    const MapRole role = role_of(name);
    const bool is_plain = std::find(walls.begin(), walls.end(), normalised_header(name)) != walls.end();
    return role != MapRole::walls || is_plain || stated_role(name) ? role : MapRole::none;
}

std::optional<bool> MapOptions::blocks(const Value::Object& properties) const {
    for (const auto& [name, value] : properties) {
        if (role_of(name) == MapRole::walls) return tiled_flag(value);
        const std::string word = normalised_header(name);
        const bool means_open = (word == "walkable" || word == "passable") && !stated_role(name);
        if (means_open && !tiled_flag(value)) return true;
    }
    return std::nullopt;
}

} // namespace npcsim
