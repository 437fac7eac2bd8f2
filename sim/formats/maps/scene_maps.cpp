#include "formats/maps/scene_maps.hpp"

#include "formats/maps/moving_ai.hpp"
#include "formats/maps/packed_map.hpp"
#include "settings/link/cell_budget.hpp"

namespace npcsim {

const TiledMap& SceneMaps::tiled(const Setting& map) {
    const Path path = files_.path_of(map.value.text(), map.origin);
    if (!tiled_.contains(path)) {
        auto [bytes, origin] = files_.read_named(map.value.text(), map.origin);
        tiled_.try_emplace(path, std::move(bytes), origin);
    }
    return tiled_.at(path);
}

Grid SceneMaps::read_grid(const Setting& map) {
    if (is_tiled_file(map.value.text())) return tiled(map).grid();
    auto [bytes, origin] = files_.read_named(map.value.text(), map.origin);
    return parse_map(std::move(bytes), origin);
}

// The check comes before any map is built, so a text map is measured by its file size: about one byte for each cell.
void SceneMaps::check_total_size(const Settings& settings) const {
    constexpr std::int64_t largest_map = std::int64_t{max_map_side} * max_map_side;
    std::set<Path> counted;
    CellBudget budget;
    for (const auto& [name, scene] : settings.rows("scene")) {
        const Setting* map = scene.find("map");
        if (map == nullptr) continue;
        const Path path = files_.path_of(map->value.text(), map->origin);
        if (!counted.insert(path).second) continue;
        std::error_code unreadable; // the error is reported when the file is read
        const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(path, unreadable));
        if (tiled_.contains(path)) budget.spend(tiled_.at(path).cell_count(), name, map->origin);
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
        if (const auto labelled = known.find(map->value.text()); labelled != known.end()) {
            maps.insert(*labelled);
            continue;
        }
        const Path path = files_.path_of(map->value.text(), map->origin);
        const auto read_into_cache = [&] {
            const auto grid = std::make_shared<const Grid>(read_grid(*map));
            cache.try_emplace(path, map_label(*grid), grid);
        };
        if (cache.contains(path) || diagnostics.attempt(read_into_cache))
            scene.set(*map->key, maps.insert(cache.at(path)).first->first, map->origin);
        else diagnostics.refuse(table.path_of(name, "map"));
    }
    return maps;
}

} // namespace npcsim
