#pragma once

#include "space/bit_plane.hpp"

#include <bit>

// The straight scan of jump point search, 56 cells at a time. Vertical scans use the transposed map.

namespace npcsim {

/// Where a scan stopped: at a wall, or on an open cell where a side has just opened.
struct Jump {
    int length = 0;
    int corners = 0; // 1 at a corner and 0 at a wall, so that callers can add it
};

/// Reads a row's cells from a start cell on: to the right if `Way` is 1, and to the left if `Way` is -1.
template <int Way> struct Ahead {
    static constexpr int cells = BitPlane::window - 1;

    static constexpr std::uint64_t moved_on(std::uint64_t bits, int by) { return Way > 0 ? bits << by : bits >> by; }
    static int first_set(std::uint64_t bits) { return Way > 0 ? std::countr_zero(bits) : std::countl_zero(bits); }

    static constexpr std::uint64_t after_start = ((std::uint64_t{1} << cells) - 1) << (Way > 0 ? 1 : 63 - cells);
    static constexpr std::uint64_t first_two = std::uint64_t{3} << (Way > 0 ? 0 : 62);
};

/// Scans one word of cells. The result's length is 0 if nothing in that word stops the scan.
template <int Way> [[gnu::always_inline]] inline Jump short_jump(const BitPlane::Rows& rows) {
    using Row = Ahead<Way>;
    const auto openings = [](std::uint64_t side) { return side & ~Row::moved_on(side, 1); };
    const std::uint64_t here = rows.middle;
    const std::uint64_t corners = openings(rows.above) | openings(rows.below);
    const std::uint64_t stops = (~here | corners) & Row::after_start;
    if (stops == 0) [[unlikely]]
        return {};
    const int length = Row::first_set(stops);
    return {length, static_cast<int>(Way > 0 ? here >> length & 1 : here << length >> 63)};
}

template <int Way> [[gnu::noinline, gnu::pure]] Jump long_jump(const BitPlane& open, int x, int y) {
    for (int passed = Ahead<Way>::cells;; passed += Ahead<Way>::cells) {
        if (const Jump stop = short_jump<Way>(open.three_rows<Way>(x + Way * passed, y)); stop.length != 0)
            return {passed + stop.length, stop.corners};
    }
}

template <int Way> [[gnu::always_inline]] inline Jump jump(const BitPlane& open, int x, int y) {
    const Jump stop = short_jump<Way>(open.three_rows<Way>(x, y));
    return stop.length != 0 ? stop : long_jump<Way>(open, x, y);
}

/// Whether the diagonal step from an open cell is free.
template <int WayX, int WayY>
[[gnu::always_inline]] inline bool can_step_diagonally(const BitPlane& open, int x, int y) {
    const BitPlane::Rows rows = open.three_rows<WayX>(x, y);
    return (~(rows.middle & (WayY > 0 ? rows.below : rows.above)) & Ahead<WayX>::first_two) == 0;
}

} // namespace npcsim
