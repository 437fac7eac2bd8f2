#pragma once

#include "formats/maps/tiled.hpp"
#include "settings/schema/layer.hpp"

namespace npcsim {

/// The scene that a map is read for.
struct MapSite {
    const std::string& name;
    const Row& scene;
    const Settings& so_far; // the rows of binary files and of other scenes' maps
    /// Whether any file has this row, so that the map may draw its waypoints.
    std::function<bool(const Table&, const std::string&)> is_defined;
};

/// The spawns, players, safe zones and waypoints that a map's objects stand for.
Layer layer_from_objects(const TiledMap& map, const MapSite& site, Diagnostics& diagnostics);

} // namespace npcsim
