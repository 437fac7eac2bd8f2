#pragma once

// Decodes the tile data of a Tiled layer, in any of its encodings.

#include "settings/value.hpp"

#include <functional>

namespace npcsim {

/// A Tiled layer's tiles, as its file has them.
struct TileData {
    const Value& data;
    std::string encoding;
    std::string compression;
};

/// The top four bits of a tile's global id say how it is flipped.
inline constexpr std::uint32_t tile_id_mask = 0x0fff'ffff;

/// Calls `visit` for each cell that has a tile, row by row. Throws InputError unless the data has `cells` entries.
void each_tile(const TileData& tiles, std::size_t cells,
               const std::function<void(std::size_t index, std::uint32_t gid)>& visit);

} // namespace npcsim
