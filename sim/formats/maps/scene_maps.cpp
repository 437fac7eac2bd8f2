#include "formats/maps/scene_maps.hpp"

#include "formats/maps/moving_ai.hpp"
#include "formats/maps/packed_map.hpp"
#include "formats/maps/tiled_tree.hpp"
#include "settings/link/cell_budget.hpp"

namespace npcsim {

MapSource SceneMaps::source_of(const Setting& map) const {
    return {files_.path_of(map_file_of(map.value), map.origin),
            map.value.is<Value::Object>() ? map.value.to_toml() : ""};
}

const TiledMap& SceneMaps::tiled(const Setting& map, Diagnostics& diagnostics) {
    const MapSource source = source_of(map);
    if (!tiled_.contains(source)) {
        MapOptions options(map.value, map.origin);
        Value project;
        if (!options.project.empty()) {
            auto [text, project_origin] = files_.read_named(options.project, map.origin);
            project = parse_tiled_file(std::move(text), project_origin);
        }
        auto [bytes, origin] = files_.read_named(map_file_of(map.value), map.origin);
        const auto read = [this](const Path& path) { return files_.read(path, max_file_bytes); };
        tiled_.try_emplace(source, std::move(bytes), origin, std::move(options), project, read, diagnostics);
    }
    return tiled_.at(source);
}

Grid SceneMaps::read_grid(const Setting& map, Diagnostics& diagnostics) {
    if (is_tiled_file(map_file_of(map.value))) return tiled(map, diagnostics).grid(diagnostics);
    if (map.value.is<Value::Object>() && map.value.object().size() > 1)
        fail(map.origin, "only a Tiled map has options. Give this map's file name alone.");
    auto [bytes, origin] = files_.read_named(map_file_of(map.value), map.origin);
    return parse_map(std::move(bytes), origin);
}

// The check comes before any map is built, so a text map is measured by its file size: about one byte for each cell.
void SceneMaps::check_total_size(const Settings& settings) const {
    constexpr std::int64_t largest_map = std::int64_t{max_map_side} * max_map_side;
    std::set<MapSource> counted;
    CellBudget budget;
    for (const auto& [name, scene] : settings.rows("scene")) {
        const Setting* map = scene.find("map");
        if (map == nullptr) continue;
        const MapSource source = source_of(*map);
        if (!counted.insert(source).second) continue;
        std::error_code unreadable; // the error is reported when the file is read
        const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(source.first, unreadable));
        if (tiled_.contains(source)) budget.spend(tiled_.at(source).cell_count(), name, map->origin);
        else if (!unreadable) budget.spend(std::min(bytes, largest_map), name, map->origin);
    }
}

MapSet SceneMaps::resolve(Settings& settings, const MapSet& known, Diagnostics& diagnostics) {
    check_total_size(settings);
    const Table& table = table_named("scene");
    MapCache& cache = shared_cache_ != nullptr ? *shared_cache_ : own_cache_;
    MapSet maps;
    for (auto& [name, scene] : settings.rows(table)) {
        const Setting* map = scene.find("map");
        if (map == nullptr) continue;
        if (const auto labelled = known.find(map_file_of(map->value)); labelled != known.end()) {
            maps.insert(*labelled);
            continue;
        }
        const MapSource source = source_of(*map);
        const auto read_into_cache = [&] {
            const auto grid = std::make_shared<const Grid>(read_grid(*map, diagnostics));
            cache.try_emplace(source, map_label(*grid), grid);
        };
        if (cache.contains(source) || diagnostics.attempt(read_into_cache))
            scene.set(*map->key, maps.insert(cache.at(source)).first->first, map->origin);
        else {
            scene.set(*map->key, map_file_of(map->value), map->origin);
            diagnostics.refuse(table.path_of(name, "map"));
        }
    }
    return maps;
}

} // namespace npcsim
