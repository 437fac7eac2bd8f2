#pragma once

// The compact form in which recordings and reports hold a map.

#include "space/grid.hpp"

#include <string>

namespace npcsim {

/// Packs a map as recordings hold it: the width and the height as int32, then the rows, with one bit for each cell.
std::string pack_map(const Grid& grid);

/// Throws InputError.
Grid unpack_map(std::string_view bytes);

/// A map's label is its size and a hash of its cells. The label replaces the file name in `scene.NAME.map`, so moving
/// the file changes no setting, and editing it does.
std::string map_label(const Grid& grid);

} // namespace npcsim
