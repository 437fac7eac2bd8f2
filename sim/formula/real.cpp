#include "formula/real.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace npcsim {
namespace {

constexpr Real not_a_number = std::numeric_limits<Real>::quiet_NaN();

/// A number held as the sum of two doubles, with about 100 bits. A result that is worked out in these and rounded once
/// is exact wherever the true result is a double, as 4 ^ 1.5 is.
struct DoubleDouble {
    Real high = 0;
    Real low = 0;
};

constexpr DoubleDouble exact_sum(Real a, Real b) {
    const Real sum = a + b;
    const Real part_of_b = sum - a;
    return {sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

/// Dekker's product: each factor is split into halves whose products need no rounding.
constexpr DoubleDouble exact_product(Real a, Real b) {
    const auto halves = [](Real x) {
        const Real spread = x * (0x1p27 + 1);
        const Real high = spread - (spread - x);
        return DoubleDouble{high, x - high};
    };
    const auto [a_high, a_low] = halves(a);
    const auto [b_high, b_low] = halves(b);
    const Real product = a * b;
    return {product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low};
}

constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const Real quotient = a.high / b.high;
    return exact_sum(quotient, (a + b * DoubleDouble{-quotient}).high / b.high);
}

constexpr DoubleDouble log_of_two{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

/// Entry n is 1 / n.
constexpr auto reciprocals = [] {
    std::array<DoubleDouble, 34> table{};
    for (std::size_t n = 1; n < table.size(); ++n) table[n] = DoubleDouble{1} / DoubleDouble{static_cast<Real>(n)};
    return table;
}();

/// With x = m × 2^e and s = (m - 1) / (m + 1), the logarithm is e log 2 + 2 (s + s³/3 + s⁵/5 + ...).
DoubleDouble precise_logarithm(Real x) {
    int exponent = 0;
    Real mantissa = std::frexp(x, &exponent);
    if (mantissa < 0.7) {
        mantissa *= 2;
        --exponent;
    }
    const DoubleDouble s = DoubleDouble{mantissa - 1} / exact_sum(mantissa, 1);
    const DoubleDouble squared = s * s;
    DoubleDouble series;
    for (int n = 33; n > 0; n -= 2) series = series * squared + reciprocals[n];
    return log_of_two * DoubleDouble{to_real(exponent)} + s * series * DoubleDouble{2};
}

/// With x = k log 2 + r, the exponential is 2^k (1 + r + r²/2 + ...).
Real rounded_exponential(DoubleDouble x) {
    if (x.high > 710) return std::numeric_limits<Real>::infinity();
    // C libraries round a subnormal result differently, so those become 0.
    if (x.high < -708) return 0;
    const Real twos = std::floor(x.high / log_of_two.high + 0.5);
    const DoubleDouble rest = x + log_of_two * DoubleDouble{-twos};
    DoubleDouble series{1};
    for (std::size_t n = 19; n > 0; --n) series = series * rest * reciprocals[n] + DoubleDouble{1};
    return std::ldexp(series.high, static_cast<int>(twos));
}

} // namespace

Real square_root(Real x) { return x >= 0 ? std::sqrt(x) : not_a_number; }

Real logarithm(Real x) { return x > 0 && is_finite(x) ? precise_logarithm(x).high : not_a_number; }

Real exponential(Real x) { return is_finite(x) ? rounded_exponential({x}) : not_a_number; }

Real power(Real base, Real exponent) {
    if (exponent == 2) return base * base;
    if (!is_finite(base) || !(magnitude(exponent) < 0x1p64)) return not_a_number;
    if (exponent == 0) return 1;
    if (base == 0) return exponent > 0 ? 0 : not_a_number;
    if (base < 0 && std::floor(exponent) != exponent) return not_a_number;
    const Real size = rounded_exponential(precise_logarithm(magnitude(base)) * DoubleDouble{exponent});
    return base < 0 && std::floor(exponent / 2) * 2 != exponent ? -size : size;
}

Real cosine_of_degrees(Real degrees) {
    const Real angle = degrees * (0x1.921fb54442d18p1 / 180);
    Real series = 1;
    for (int n = 32; n > 0; n -= 2) series = 1 - series * angle * angle / (n * (n - 1));
    return series;
}

Real word_value(std::string_view text) {
    std::int32_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size()) return number;
    return word_value(name_of(text));
}

Name name_of_word(Real value) {
    const bool is_word = value >= first_word && value < first_word + 0x1p32;
    return is_word ? Name{static_cast<std::uint32_t>(value - first_word)} : Name::none;
}

std::string real_text(Real x) {
    std::array<char, 32> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), x + 0.0, std::chars_format::general, 10).ptr};
}

} // namespace npcsim
