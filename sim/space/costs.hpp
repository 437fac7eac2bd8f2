#pragma once

#include "space/cell.hpp"

namespace npcsim {

/// The costs of a straight and a diagonal step. Their ratio is √2 to 11 decimal places.
inline constexpr std::int64_t straight_cost = 470'832;
inline constexpr std::int64_t diagonal_cost = 665'857;

/// The cost of the shortest path between two cells on an open field.
inline std::int64_t octile_cost(Cell a, Cell b) {
    const int dx = std::abs(a.x - b.x);
    const int dy = std::abs(a.y - b.y);
    return (dx + dy) * straight_cost - std::min(dx, dy) * (2 * straight_cost - diagonal_cost);
}

} // namespace npcsim
