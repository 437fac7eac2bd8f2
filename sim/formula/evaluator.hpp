#pragma once

#include "core/limits.hpp"
#include "formula/operations.hpp"
#include "formula/workings.hpp"

#include <array>
#include <bitset>
#include <utility>

namespace npcsim {

/// A percentage is tested against a die with this many sides.
inline constexpr std::int64_t percent_die = 1'000'000'000;
constexpr Real die_as_percent(std::int64_t die) { return to_real(die) / (to_real(percent_die) / 100); }

/// The base of a source of inputs. It stands in for what a formula without dice, calls or clocks never asks for.
struct PlainInputs {
    /// An input that takes a number, such as a radius.
    static Real call(FormulaInput, Real) { return 0; }
    /// A die from 0 to `sides` - 1. `place` identifies the place in the text that rolls.
    static std::int64_t roll(std::uint32_t /*place*/, bool /*is_in_part*/, std::int64_t sides) { return sides / 2; }
    /// Reports that the clock that was read last is compared with `limit`, so the result may change when it gets there.
    static void compare_clock(Real /*clock*/, Real /*limit*/) {}
};

/// Throw FormulaFault.
[[noreturn]] void fail_operation(const Routine& routine, Op op, Real a, Real b);
[[noreturn]] void fail_lookup(const Routine& routine, const LookupTable& table, Real row, Real column);

/// One evaluation of a formula. It allocates nothing, and works out each named part at most once.
template <class Inputs> class Evaluation {
public:
    // NOLINTNEXTLINE(*-member-init): a part's value is read only once it is known
    Evaluation(const Formula& formula, Inputs& inputs, Workings* workings)
        : formula_(formula), inputs_(inputs), workings_(workings) {}

    // The top of the stack stays in `top`, which the compiler keeps in a register.
    Real run(const Routine& routine) {
        std::array<Real, max_formula_stack> stack; // NOLINT(*-member-init): written before it is read
        Real* below = stack.data();
        Real top = 0;
        for (const Instruction* at = routine.code.data();; ++at) {
            switch (at->op) {
            case Op::constant: *below++ = std::exchange(top, at->constant); continue;
            case Op::read: *below++ = std::exchange(top, inputs_.read(at->input)); break;
            case Op::call: top = inputs_.call(at->input, top); break;
            case Op::part: *below++ = std::exchange(top, part(at->index)); break;
            case Op::add: binary<Op::add>(routine, *at, below, top); continue;
            case Op::subtract: binary<Op::subtract>(routine, *at, below, top); continue;
            case Op::multiply: binary<Op::multiply>(routine, *at, below, top); continue;
            case Op::divide: binary<Op::divide>(routine, *at, below, top); continue;
            case Op::floor_divide: binary<Op::floor_divide>(routine, *at, below, top); continue;
            case Op::modulo: binary<Op::modulo>(routine, *at, below, top); continue;
            case Op::power: binary<Op::power>(routine, *at, below, top); continue;
            case Op::min: binary<Op::min>(routine, *at, below, top); continue;
            case Op::max: binary<Op::max>(routine, *at, below, top); continue;
            case Op::equal: binary<Op::equal>(routine, *at, below, top); continue;
            case Op::not_equal: binary<Op::not_equal>(routine, *at, below, top); continue;
            case Op::less: binary<Op::less>(routine, *at, below, top); continue;
            case Op::less_or_equal: binary<Op::less_or_equal>(routine, *at, below, top); continue;
            case Op::greater: binary<Op::greater>(routine, *at, below, top); continue;
            case Op::greater_or_equal: binary<Op::greater_or_equal>(routine, *at, below, top); continue;
            case Op::rand: top = roll_between(*at, *--below, top); break;
            case Op::chance:
                top = from_bool(die_as_percent(inputs_.roll(at->index, at->flag, percent_die)) < top);
                break;
            case Op::list_cell: top = cell(routine, *at, top, 0); break;
            case Op::grid_cell: top = cell(routine, *at, *--below, top); break;
            case Op::jump: at += at->index; continue;
            case Op::jump_if_false: at += std::exchange(top, *--below) == 0 ? at->index : 0; continue;
            case Op::jump_keeping_false:
            case Op::jump_keeping_true:
                if ((top != 0) == (at->op == Op::jump_keeping_true)) at += at->index;
                else top = *--below;
                continue;
            case Op::compare_clock:
                inputs_.compare_clock(at->flag ? below[-1] : top, at->flag ? top : below[-1]);
                continue;
            case Op::done: return finish(routine, top);
            default: top = unary(routine, at->op, top); continue;
            }
            if (workings_ != nullptr) [[unlikely]]
                workings_->note(routine, *at, top);
        }
    }

private:
    template <Op Which>
    [[gnu::always_inline]] static void binary(const Routine& routine, const Instruction& at, Real*& below, Real& top) {
        const Real right = at.has_constant ? at.constant : top;
        const Real left = at.has_constant ? top : *--below;
        if (divides(Which) && right == 0) [[unlikely]]
            fail_operation(routine, Which, left, right);
        top = apply_binary(Which, left, right);
        if (Which == Op::power && !is_finite(top)) [[unlikely]]
            fail_operation(routine, Which, left, right);
    }

    static Real unary(const Routine& routine, Op op, Real operand) {
        const Real result = apply_unary(op, operand);
        if (!is_finite(result)) [[unlikely]]
            fail_operation(routine, op, operand, 0);
        return result;
    }

    Real finish(const Routine& routine, Real result) {
        if (!is_finite(result)) [[unlikely]]
            fail_operation(routine, Op::done, result, 0);
        if (workings_ != nullptr) [[unlikely]]
            workings_->finish(routine, result);
        return result;
    }

    Real part(std::uint32_t index) {
        if (!is_known_[index]) parts_[index] = run(formula_.routines[index]);
        is_known_[index] = true;
        return parts_[index];
    }

    /// A high end below the low end gives the low end.
    Real roll_between(const Instruction& at, Real low, Real high) {
        constexpr std::int64_t widest = std::int64_t{1} << 53;
        if (!is_finite(low) || !is_finite(high)) return low + high;
        const std::int64_t first = to_whole(low, -widest, widest);
        return to_real(first + inputs_.roll(at.index, at.flag, to_whole(high, first, widest) - first + 1));
    }

    Real cell(const Routine& routine, const Instruction& at, Real row, Real column) const {
        const LookupTable& table = *formula_.tables[at.index];
        const std::optional<Real> found = table.at(row, column);
        if (!found) [[unlikely]]
            fail_lookup(routine, table, row, column);
        return *found;
    }

    const Formula& formula_;
    Inputs& inputs_;
    Workings* workings_;
    std::bitset<max_formula_parts + 1> is_known_;
    std::array<Real, max_formula_parts + 1> parts_;
};

/// Works out a formula, which gives a finite number or throws FormulaFault. `inputs` has `Real read(FormulaInput)`, and
/// the functions of `PlainInputs`. If `workings` is set, it receives the values that went in.
template <class Inputs> Real evaluate(const Formula& formula, Inputs&& inputs, Workings* workings = nullptr) {
    return Evaluation<std::remove_reference_t<Inputs>>(formula, inputs, workings).run(formula.routines.front());
}

} // namespace npcsim
