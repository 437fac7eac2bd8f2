#pragma once

#include "space/cell.hpp"

namespace npcsim {

/// Walks the digital line from one cell to another, calling `step(from, to)` until that returns false.
/// It takes as few steps, and as few diagonal ones, as any path can. Returns whether it arrived.
bool walk_line(Cell from, Cell to, auto&& step) {
    const int dx = std::abs(to.x - from.x);
    const int dy = std::abs(to.y - from.y);
    const int length = std::max(dx, dy);
    const int drift = std::min(dx, dy);
    const Cell diagonal = cell_at(sign(to.x - from.x), sign(to.y - from.y));
    const Cell straight = dx >= dy ? cell_at(diagonal.x, 0) : cell_at(0, diagonal.y);

    int error = length / 2;
    for (Cell here = from; here != to;) {
        error += drift;
        const bool drifts = error >= length;
        error -= drifts ? length : 0;
        const Cell next = here + (drifts ? diagonal : straight);
        if (!step(here, next)) return false;
        here = next;
    }
    return true;
}

} // namespace npcsim
