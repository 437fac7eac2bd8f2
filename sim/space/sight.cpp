#include "space/sight.hpp"

#include "space/line.hpp"

#include <tuple>

namespace npcsim {

bool has_clear_line(const Grid& grid, Cell a, Cell b) {
    if (std::tie(b.y, b.x) < std::tie(a.y, a.x)) std::swap(a, b);
    return Line(a, b).walk([&](Cell here, Cell next) { return grid.can_step(here, next); });
}

// Takes even steps round a large square and scales the point onto the circle. The angles are nearly even, and only
// integers are needed.
Cell ring_cell(Cell centre, int radius, int index, int count) {
    constexpr int half_side = 4096;
    const int along = (8 * half_side * index / count + half_side) % (8 * half_side);
    Cell point = cell_at(along % (2 * half_side) - half_side, -half_side);
    for (int side = along / (2 * half_side); side > 0; --side) point = cell_at(-point.y, point.x);
    const int length = distance({}, point);
    const auto scaled = [&](int part) { return sign(part) * ((std::abs(part) * radius + length / 2) / length); };
    return centre + cell_at(scaled(point.x), scaled(point.y));
}

Cell step_away(const Grid& grid, Cell here, Cell danger) {
    Cell best = here;
    for (const Cell step : steps) {
        const bool further = squared_distance(danger, here + step) > squared_distance(danger, best);
        if (further && grid.can_step(here, here + step)) best = here + step;
    }
    return best;
}

} // namespace npcsim
