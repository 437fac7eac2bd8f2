#pragma once

// Geometry for tactics: lines of sight, rings, and searches on foot.

#include "space/grid.hpp"

namespace npcsim {

/// Whether nothing blocks the digital line between two open cells. The answer is the same in both directions. Like a
/// step, the line cannot pass a blocked corner.
bool has_clear_line(const Grid& grid, Cell a, Cell b);

/// The cell of place `index` out of `count` on a ring round `centre`, clockwise from north. It may be off the map.
Cell ring_cell(Cell centre, int radius, int index, int count);

/// The neighbour of `here` that is furthest from `danger`, or `here` if none is further.
Cell step_away(const Grid& grid, Cell here, Cell danger);

/// The screen that holds a cell, and the eight screens around it.
constexpr Rect nine_screens(Cell cell, int width, int height) {
    const int left = (cell.x / width - 1) * width;
    const int top = (cell.y / height - 1) * height;
    return {left, top, left + 3 * width - 1, top + 3 * height - 1};
}

} // namespace npcsim
