#pragma once

// Finds the cell of some kind that is fewest steps away.

#include "space/grid.hpp"
#include "space/shape.hpp"

#include <functional>
#include <span>

namespace npcsim {

/// How far a search looks in each direction.
inline constexpr int foot_search_radius = 24;

/// The accepted cell that is fewest steps from `from`, which may be `from` itself. Of several, it is the one that a
/// breadth-first search would meet first, if that tries the straight steps before the diagonal ones.
std::optional<Cell> nearest_on_foot(const Grid& grid, Cell from, const std::function<bool(Cell)>& accept);

/// The same, for the cells that none of some shapes covers.
std::optional<Cell> nearest_outside(const Grid& grid, Cell from, std::span<const Shape> shapes);

} // namespace npcsim
