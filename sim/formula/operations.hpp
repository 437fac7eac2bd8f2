#pragma once

// The arithmetic of formulas, which the evaluator and the folding of constants share.

#include "formula/formula.hpp"

namespace npcsim {

constexpr Real from_bool(bool truth) { return truth ? 1 : 0; }

constexpr bool divides(Op op) { return op == Op::divide || op == Op::floor_divide || op == Op::modulo; }

/// The remainder has the sign of the divisor, as in a spreadsheet.
constexpr Real remainder_of(Real a, Real b) {
    const Real whole_times = round_down(a / b);
    return whole_times == round_up(a / b) && magnitude(a) < 0x1p40 ? 0 : a - b * whole_times;
}

[[gnu::always_inline]] inline Real apply_binary(Op op, Real a, Real b) {
    switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::floor_divide: return round_down(a / b);
    case Op::modulo: return remainder_of(a, b);
    case Op::power: return power(a, b);
    case Op::min: return b < a ? b : a;
    case Op::max: return b > a ? b : a;
    case Op::equal: return from_bool(a == b);
    case Op::not_equal: return from_bool(a != b);
    case Op::less: return from_bool(a < b);
    case Op::less_or_equal: return from_bool(a <= b);
    case Op::greater: return from_bool(a > b);
    default: return from_bool(a >= b);
    }
}

[[gnu::always_inline]] inline Real apply_unary(Op op, Real x) {
    switch (op) {
    case Op::negate: return -x;
    case Op::logical_not: return from_bool(x == 0);
    case Op::truth: return from_bool(x != 0);
    case Op::floor: return round_down(x);
    case Op::ceil: return round_up(x);
    case Op::round: return round_nearest(x);
    case Op::abs: return magnitude(x);
    case Op::sqrt: return square_root(x);
    case Op::log: return logarithm(x);
    default: return exponential(x);
    }
}

} // namespace npcsim
