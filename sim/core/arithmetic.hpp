#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace npcsim {

__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

/// The cap on hate and on totals: the largest integer that every JSON reader holds exactly.
inline constexpr std::int64_t max_amount = (std::int64_t{1} << 53) - 1;

constexpr std::int64_t saturating_add(std::int64_t a, std::int64_t b) { return std::min(a + b, max_amount); }

/// value × numerator / denominator, rounded down and saturating. All three are at least 0.
constexpr std::int64_t scale(std::int64_t value, std::int64_t numerator, std::int64_t denominator) {
    if ((value | numerator) >> 31 == 0) return std::min(value * numerator / denominator, max_amount);
    return static_cast<std::int64_t>(std::min<Wide>(Wide{value} * numerator / denominator, max_amount));
}

constexpr std::uint64_t little_endian(std::uint64_t word) {
    return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

inline std::uint64_t load_little_endian(const void* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return little_endian(word);
}

} // namespace npcsim
