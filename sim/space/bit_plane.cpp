#include "space/bit_plane.hpp"

#include <bit>

namespace npcsim {
namespace {

/// Transposes an 8 × 8 block of bits, stored a row to a byte, by swapping ever larger sub-blocks.
std::uint64_t transpose_block(std::uint64_t block) {
    const auto swap = [&](std::uint64_t mask, int distance) {
        const std::uint64_t differing = (block ^ block >> distance) & mask;
        block ^= differing ^ differing << distance;
    };
    swap(0x00aa00aa00aa00aa, 7);
    swap(0x0000cccc0000cccc, 14);
    swap(0x00000000f0f0f0f0, 28);
    return block;
}

} // namespace

// Neighbouring rows share one margin, and the last row has its own.
BitPlane::BitPlane(int width, int height)
    : width_(width), height_(height), stride_((width + 7) / 8 + margin_bytes), bytes_(byte_of(64, height + 1)) {}

int BitPlane::count(int left, int right, int y) const {
    int total = 0;
    for (int x = left; x <= right; x += window) {
        const int cells = std::min(window, right - x + 1);
        total += std::popcount(from(x, y) & ((std::uint64_t{1} << cells) - 1));
    }
    return total;
}

BitPlane BitPlane::transposed() const {
    BitPlane result(height_, width_);
    for (int y = 0; y < height_; y += 8) {
        for (int x = 0; x < width_; x += 8) {
            std::uint64_t block = 0;
            for (int row = 0; row < std::min(8, height_ - y); ++row) {
                block |= std::uint64_t{bytes_[byte_of(x, y + row)]} << (8 * row);
            }
            if (block == 0) continue;
            block = transpose_block(block);
            for (int column = 0; column < std::min(8, width_ - x); ++column) {
                result.set_eight(y, x + column, static_cast<std::uint8_t>(block >> (8 * column)));
            }
        }
    }
    return result;
}

} // namespace npcsim
