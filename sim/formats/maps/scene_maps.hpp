#pragma once

#include "formats/io/input_files.hpp"
#include "formats/loader.hpp"
#include "formats/maps/tiled.hpp"

namespace npcsim {

/// Reads the maps that scenes name, each once.
class SceneMaps {
public:
    /// Without a `cache` it shares maps with no other load.
    SceneMaps(InputFiles& files, MapCache* cache) : files_(files), shared_cache_(cache) {}

    /// `map` is a scene's setting. Throws InputError.
    const TiledMap& tiled(const Setting& map);
    /// Puts each map's label in the place of its file's name. Labels that `known` has are left as they are.
    MapSet resolve(Settings& settings, const MapSet& known, Diagnostics& diagnostics);

private:
    void check_total_size(const Settings& settings) const;
    Grid read_grid(const Setting& map);

    InputFiles& files_;
    MapCache* shared_cache_;
    MapCache own_cache_;
    std::map<Path, TiledMap> tiled_;
};

} // namespace npcsim
