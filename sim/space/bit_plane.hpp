#pragma once

#include "core/arithmetic.hpp"

#include <cstdint>
#include <vector>

namespace npcsim {

/// A bitmap with one bit for each cell, inside a margin of zeros: 64 columns and 1 row on each side. The margin lets a
/// scan read a word at a time without checking bounds.
class BitPlane {
public:
    /// How many bits in the results of `from` and `up_to` are sure to be valid.
    static constexpr int window = 57;

    BitPlane(int width, int height);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

    [[nodiscard]] bool test(int x, int y) const { return (bytes_[byte_of(x, y)] >> (x & 7) & 1) != 0; }
    void set(int x, int y) { bytes_[byte_of(x, y)] |= static_cast<std::uint8_t>(1 << (x & 7)); }
    /// Sets the eight cells from `x`, a multiple of 8. Bit 0 is `x`.
    void set_eight(int x, int y, std::uint8_t bits) { bytes_[byte_of(x, y)] = bits; }

    /// A word with cell `x` in bit 0, and the cells to its right in the higher bits.
    [[nodiscard]] std::uint64_t from(int x, int y) const {
        return load_little_endian(&bytes_[byte_of(x, y)]) >> (x & 7);
    }
    /// A word with cell `x` in bit 63, and the cells to its left in the lower bits.
    [[nodiscard]] std::uint64_t up_to(int x, int y) const {
        return load_little_endian(&bytes_[byte_of(x, y) - 7]) << (7 - (x & 7));
    }

    /// The results of `from` for three rows, or of `up_to` if `Way` is -1.
    struct Rows {
        std::uint64_t above;
        std::uint64_t middle;
        std::uint64_t below;
    };
    template <int Way> [[nodiscard]] Rows three_rows(int x, int y) const {
        const std::uint8_t* const middle = &bytes_[byte_of(x, y) - (Way > 0 ? 0 : 7)];
        const auto row = [&](const std::uint8_t* bytes) {
            return Way > 0 ? load_little_endian(bytes) >> (x & 7) : load_little_endian(bytes) << (~x & 7);
        };
        return {row(middle - stride_), row(middle), row(middle + stride_)};
    }

    /// The number of set bits in row `y` from `left` to `right`, both included.
    [[nodiscard]] int count(int left, int right, int y) const;
    [[nodiscard]] BitPlane transposed() const;

private:
    static constexpr int margin_bytes = 8;

    [[nodiscard]] std::size_t byte_of(int x, int y) const {
        return static_cast<std::size_t>((y + 1) * stride_ + (x >> 3) + margin_bytes);
    }

    int width_;
    int height_;
    std::ptrdiff_t stride_;
    std::vector<std::uint8_t> bytes_;
};

} // namespace npcsim
