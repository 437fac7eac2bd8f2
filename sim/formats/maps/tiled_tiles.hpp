#pragma once

// Decodes the tile data of a Tiled layer, in any of its encodings.

#include "settings/value.hpp"

namespace npcsim {

/// A Tiled layer's tiles, as its file has them.
struct TileData {
    const Value& data;
    std::string encoding;
    std::string compression;
};

/// Marks each cell that has a tile, row by row. Throws InputError unless the layer has one entry for each cell.
void mark_tiles(const TileData& tiles, std::vector<bool>& marked);

} // namespace npcsim
