#pragma once

// The numbers of formulas. They are IEEE doubles, and every function here gives the same bits on every machine.
//
// That holds because the functions use only the operations that IEEE 754 defines exactly, and because the build forbids
// fused multiply-add. A C library's `pow`, `log` and `exp` differ between machines in the last bit.

#include "core/ids.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

namespace npcsim {

using Real = double;

constexpr Real to_real(std::int64_t whole) { return static_cast<Real>(whole); }
constexpr Real magnitude(Real x) { return x < 0 ? -x : x; }
constexpr bool is_finite(Real x) { return magnitude(x) <= 0x1.fffffffffffffp1023; }

/// Rounds down, but forgives the last bits, so that 100 * 1.15 gives 115 and not 114.
constexpr Real round_down(Real x) {
    const Real size = magnitude(x);
    if (!(size < 0x1p52)) return x;
    const Real forgiven = x + std::clamp(size * 0x1p-44, 0x1p-44, 0x1p-10);
    const Real truncated = to_real(static_cast<std::int64_t>(forgiven));
    return truncated > forgiven ? truncated - 1 : truncated;
}
constexpr Real round_up(Real x) { return 0 - round_down(-x); }
/// Halves go away from zero, as in a spreadsheet.
constexpr Real round_nearest(Real x) {
    if (!(magnitude(x) < 0x1p52)) return x;
    return x < 0 ? round_up(x - 0.5) : round_down(x + 0.5);
}

/// Rounds a finite number down, and keeps it within limits.
constexpr std::int64_t to_whole(Real x, std::int64_t lowest, std::int64_t highest) {
    return static_cast<std::int64_t>(std::clamp(round_down(x), to_real(lowest), to_real(highest)));
}

// Where these have no finite result, they return infinity or NaN.
Real square_root(Real x);
Real logarithm(Real x);
Real exponential(Real x);
Real power(Real base, Real exponent);
/// For an angle from 0 to 180.
Real cosine_of_degrees(Real degrees);

inline constexpr Real first_word = 0x1p40;

/// The number that stands for a word, such as 'fire', in a formula. A word of digits stands for its own value, so that
/// it matches a lookup's label. The empty word is 0.
Real word_value(std::string_view text);
constexpr Real word_value(Name name) { return first_word + static_cast<std::uint32_t>(name); }
/// The name of the word that a number stands for. It is `Name::none` for a word of digits.
Name name_of_word(Real value);

/// Formats a number for people, with up to ten significant digits.
std::string real_text(Real x);

} // namespace npcsim
