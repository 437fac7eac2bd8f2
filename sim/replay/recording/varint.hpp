#pragma once

// Integers in as few bytes as they need: seven bits to a byte, lowest first.

#include <cstdint>

namespace npcsim {

/// Writes the number at `out`, and returns the position after it.
template <class Output> Output write_varint(Output out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) *out++ = static_cast<char>(number | 0x80);
    *out++ = static_cast<char>(number);
    return out;
}

/// Moves the sign to the lowest bit, so that small negative numbers stay short.
constexpr std::uint64_t zigzag(std::int64_t number) {
    return static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
}

constexpr std::int64_t from_zigzag(std::uint64_t number) {
    return static_cast<std::int64_t>(number >> 1 ^ (0 - (number & 1)));
}

} // namespace npcsim
