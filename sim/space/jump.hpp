#pragma once

// The straight scans of jump point search, 56 cells at a time. Vertical scans use the transposed map.

#include "space/bit_plane.hpp"

#include <bit>

namespace npcsim {

/// Where a scan stopped: at a wall, or on an open cell where a side has just opened.
struct Jump {
    int length = 0;
    bool at_corner = false;
};

inline constexpr int jump_stride = BitPlane::window - 1;

inline Jump jump_forward(const BitPlane& open, int x, int y) {
    constexpr std::uint64_t fresh_cells = ((std::uint64_t{1} << jump_stride) - 1) << 1;
    for (int length = 0;; length += jump_stride) {
        const std::uint64_t above = open.from(x + length, y - 1);
        const std::uint64_t here = open.from(x + length, y);
        const std::uint64_t below = open.from(x + length, y + 1);
        const std::uint64_t stops = (~here | (above & ~(above << 1)) | (below & ~(below << 1))) & fresh_cells;
        if (stops == 0) continue;
        const int cells = std::countr_zero(stops);
        return {length + cells, (here >> cells & 1) != 0};
    }
}

inline Jump jump_backward(const BitPlane& open, int x, int y) {
    constexpr std::uint64_t fresh_cells = ((std::uint64_t{1} << jump_stride) - 1) << (63 - jump_stride);
    for (int length = 0;; length += jump_stride) {
        const std::uint64_t above = open.up_to(x - length, y - 1);
        const std::uint64_t here = open.up_to(x - length, y);
        const std::uint64_t below = open.up_to(x - length, y + 1);
        const std::uint64_t stops = (~here | (above & ~(above >> 1)) | (below & ~(below >> 1))) & fresh_cells;
        if (stops == 0) continue;
        const int cells = std::countl_zero(stops);
        return {length + cells, (here << cells >> 63) != 0};
    }
}

} // namespace npcsim
