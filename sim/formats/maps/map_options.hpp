#pragma once

// The options that a scene's `map` may have, and the names by which the parts of a Tiled map are known.

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"

#include <optional>

namespace npcsim {

/// What an object, a layer or a tile stands for.
enum class MapRole : std::uint8_t { none, walls, spawn, players, safe_zone, waypoints };

/// The file that a scene's `map` names, with or without options. Returns "" if it names none.
std::string map_file_of(const Value& map);

struct MapOptions {
    MapOptions() = default;
    /// Reads the value of a scene's `map`. Throws InputError.
    MapOptions(const Value& map, const Origin& origin);

    /// The role that `classes` gives to a class or a layer's name, if any.
    [[nodiscard]] std::optional<MapRole> stated_role(std::string_view name) const;
    /// The stated role, or else the one that the name has by default.
    [[nodiscard]] MapRole role_of(std::string_view name) const;
    /// As `role_of`, but fewer names make a whole layer block, since one called "obstacles" is often only drawn.
    [[nodiscard]] MapRole role_of_layer(std::string_view name) const;
    /// Whether the properties say that their holder blocks, or that it does not. Returns nothing if they say neither.
    [[nodiscard]] std::optional<bool> blocks(const Value::Object& properties) const;

    std::map<std::string, std::string> columns; // from the user's property to a key
    std::vector<std::string> ignored;
    std::vector<std::string> blanks;
    std::map<std::string, MapRole> classes; // by normalised name
    std::string project;
    bool reads_objects = true;
};

} // namespace npcsim
