#pragma once

#include "space/grid.hpp"

#include <string>

namespace npcsim {

/// A map as recordings hold it: the width and the height as int32, then the rows, a bit a cell.
std::string pack_map(const Grid& grid);

/// Throws InputError.
Grid unpack_map(std::string_view bytes);

/// What `scene.NAME.map` says once the file is read: the size and a hash of the cells. So moving a map's
/// file changes no setting, and editing it does.
std::string map_label(const Grid& grid);

} // namespace npcsim
