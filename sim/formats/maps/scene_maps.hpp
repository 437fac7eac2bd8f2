#pragma once

#include "formats/io/input_files.hpp"
#include "formats/loader.hpp"
#include "formats/maps/tiled.hpp"

namespace npcsim {

/// Reads the maps that scenes name, each once.
class SceneMaps {
public:
    /// If `cache` is null, no map is shared with another load.
    SceneMaps(InputFiles& files, MapCache* cache) : files_(files), shared_cache_(cache) {}

    /// Reads the Tiled map that a scene's `map` setting names. Throws InputError.
    const TiledMap& tiled(const Setting& map, Diagnostics& diagnostics);
    /// Reads the maps, and replaces each file name in `settings` with the map's label. A setting that is already the
    /// label of a map in `known` is left as it is.
    MapSet resolve(Settings& settings, const MapSet& known, Diagnostics& diagnostics);

private:
    void check_total_size(const Settings& settings) const;
    Grid read_grid(const Setting& map, Diagnostics& diagnostics);
    [[nodiscard]] MapSource source_of(const Setting& map) const;

    InputFiles& files_;
    MapCache* shared_cache_;
    MapCache own_cache_;
    std::map<MapSource, TiledMap> tiled_;
};

} // namespace npcsim
