#pragma once

// Reads the objects that are drawn on a Tiled map as settings.

#include "formats/maps/tiled.hpp"
#include "settings/schema/layer.hpp"

namespace npcsim {

/// The scene that a map is read for.
struct MapContext {
    const std::string& name;
    const Row& scene;
    const Settings& earlier_rows; // the rows of binary files and of other scenes' maps
    /// Whether any file defines this row. If so, the map may give the row its waypoints.
    std::function<bool(const Table&, const std::string&)> is_defined;
};

/// Turns a map's objects into settings: spawns, player groups, safe zones and waypoints.
Layer layer_from_objects(const TiledMap& map, const MapContext& context, Diagnostics& diagnostics);

} // namespace npcsim
