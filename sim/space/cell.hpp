#pragma once

#include "core/limits.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace npcsim {

/// A square of the grid: x grows right, y grows down. The coordinates are signed, so a cell can lie off the map.
struct Cell {
    std::int16_t x = 0;
    std::int16_t y = 0;
};

constexpr bool operator==(Cell a, Cell b) { return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b); }
constexpr Cell cell_at(int x, int y) { return {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)}; }
constexpr Cell operator+(Cell a, Cell b) { return cell_at(a.x + b.x, a.y + b.y); }
constexpr Cell operator-(Cell a, Cell b) { return cell_at(a.x - b.x, a.y - b.y); }

constexpr int squared_distance(Cell a, Cell b) {
    const int dx = a.x - b.x;
    const int dy = a.y - b.y;
    return dx * dx + dy * dy;
}

/// Whether the straight-line distance, rounded down, is at most `radius`.
constexpr bool within(Cell a, Cell b, int radius) { return squared_distance(a, b) < (radius + 1) * (radius + 1); }

/// The straight-line distance, rounded down.
constexpr int distance(Cell a, Cell b) {
    const int squared = squared_distance(a, b);
    int root = 0;
    for (int bit = 1 << 14; bit != 0; bit >>= 1) {
        if ((root + bit) * (root + bit) <= squared) root += bit;
    }
    return root;
}

/// 0 to 7, clockwise from north. The odd ones are diagonal.
using Direction = std::uint8_t;
inline constexpr int direction_count = 8;

constexpr Direction turned(Direction direction, int eighths) {
    return static_cast<Direction>((direction + eighths) & 7);
}
constexpr bool is_diagonal(Direction direction) { return (direction & 1) != 0; }

inline constexpr std::array<Cell, direction_count> steps{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

constexpr int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

inline constexpr std::array<Direction, 9> direction_by_signs{7, 0, 1, 6, 0, 2, 5, 4, 3};

/// The direction of one of `steps`, or north for a step of length 0.
constexpr Direction direction_of(Cell step) { return direction_by_signs[(step.y + 1) * 3 + step.x + 1]; }

/// The direction nearest to the line between two cells, or north if the cells are the same.
inline Direction direction_to(Cell from, Cell to) {
    const int dx = to.x - from.x;
    const int dy = to.y - from.y;
    // 408/985 is tan 22.5°, the edge between a straight direction and a diagonal.
    const int column = 985 * std::abs(dx) > 408 * std::abs(dy) ? sign(dx) : 0;
    const int row = 985 * std::abs(dy) > 408 * std::abs(dx) ? sign(dy) : 0;
    return direction_of(cell_at(column, row));
}

/// A block of cells, both corners included.
struct Rect {
    int left = 0;
    int top = 0;
    int right = -1;
    int bottom = -1;

    static constexpr Rect around(Cell centre, int half_width, int half_height) {
        return {centre.x - half_width, centre.y - half_height, centre.x + half_width, centre.y + half_height};
    }
    bool operator==(const Rect&) const = default;
    [[nodiscard]] constexpr Rect grown(int cells) const {
        return {left - cells, top - cells, right + cells, bottom + cells};
    }
    [[nodiscard]] constexpr bool empty() const { return right < left || bottom < top; }
    [[nodiscard]] constexpr bool contains(Cell cell) const {
        return cell.x >= left && cell.x <= right && cell.y >= top && cell.y <= bottom;
    }
    [[nodiscard, gnu::always_inline]] constexpr Rect cut_to(const Rect& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    /// The smallest rectangle that holds both.
    [[nodiscard]] constexpr Rect joined_with(const Rect& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    [[nodiscard]] constexpr Cell clamp(Cell cell) const {
        return cell_at(std::clamp<int>(cell.x, left, right), std::clamp<int>(cell.y, top, bottom));
    }
};

} // namespace npcsim
