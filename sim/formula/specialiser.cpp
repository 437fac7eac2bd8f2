#include "formula/specialiser.hpp"

#include "formula/code_writer.hpp"

#include <span>

namespace npcsim {
namespace {

/// Writes a formula's code again, through the `CodeWriter` that folds the compiler's constants.
class Specialiser {
public:
    Specialiser(const Formula& original, const KnownInputs& known)
        : original_(original), known_(known),
          result_{std::vector<Routine>(original.routines.size()), original.tables, original.rolls_dice} {
        rewrite_routine(0);
    }

    Formula take() { return std::move(result_); }

private:
    using Code = std::span<const Instruction>;

    /// Returns the routine's value, if that has become a constant.
    std::optional<Real> rewrite_routine(std::uint32_t index) {
        const std::vector<Instruction>& code = result_.routines[index].code;
        if (code.empty()) {
            const Code old_code = original_.routines[index].code;
            result_.routines[index].code.reserve(old_code.size());
            CodeWriter writer(result_.routines[index]);
            rewrite(old_code.first(old_code.size() - 1), writer);
            writer.write({Op::done});
        }
        const bool is_constant = code.size() == 2 && code.front().op == Op::constant;
        return is_constant && is_finite(code.front().constant) ? std::optional(code.front().constant) : std::nullopt;
    }

    /// Rewrites code that leaves one value on the stack.
    Operand rewrite(Code code, CodeWriter& writer) {
        while (!code.empty()) {
            const Instruction& at = code.front();
            code = code.subspan(1);
            if (at.op == Op::jump_if_false) {
                const Code first = code.first(at.index - 1);
                const Code second = code.subspan(at.index, code[at.index - 1].index);
                stack_.push_back(rewrite_choice(pop(), first, second, writer));
                code = code.subspan(at.index + second.size());
            } else if (at.op == Op::jump_keeping_false || at.op == Op::jump_keeping_true) {
                stack_.push_back(rewrite_logical(at.op, pop(), code.first(at.index), writer));
                code = code.subspan(at.index);
            } else if (at.op != Op::compare_clock) {
                stack_.push_back(rewrite_operation(at, writer));
            }
        }
        return pop();
    }

    Operand pop() {
        Operand top = std::move(stack_.back());
        stack_.pop_back();
        return top;
    }

    Operand rewrite_choice(const Operand& condition, Code first, Code second, CodeWriter& writer) {
        if (condition.constant) {
            writer.remove(condition.code_begin, writer.size());
            return rewrite(*condition.constant != 0 ? first : second, writer);
        }
        const std::size_t to_second = writer.jump(Op::jump_if_false);
        rewrite(first, writer);
        const std::size_t to_end = writer.jump(Op::jump);
        writer.land(to_second);
        rewrite(second, writer);
        writer.land(to_end);
        return {condition.code_begin};
    }

    Operand rewrite_logical(Op jump, const Operand& left, Code right, CodeWriter& writer) {
        if (left.constant) {
            if ((*left.constant != 0) == (jump == Op::jump_keeping_true)) return left;
            writer.remove(left.code_begin, writer.size());
            return rewrite(right, writer);
        }
        const std::size_t skip = writer.jump(jump);
        rewrite(right, writer);
        writer.land(skip);
        return {left.code_begin};
    }

    /// Takes the operation's operands off the stack, and returns its result.
    Operand rewrite_operation(const Instruction& at, CodeWriter& writer) {
        const auto fold_or_keep = [&](std::size_t begin, std::optional<Real> value) -> Operand {
            if (value) return writer.constant({begin}, *value);
            writer.write(at);
            return {begin};
        };
        switch (at.op) {
        case Op::constant: return fold_or_keep(writer.size(), at.constant);
        case Op::read: return fold_or_keep(writer.size(), known_(at.input));
        case Op::part: return fold_or_keep(writer.size(), rewrite_routine(at.index));
        case Op::call:
        case Op::chance: return fold_or_keep(pop().code_begin, std::nullopt);
        case Op::rand: pop(); return fold_or_keep(pop().code_begin, std::nullopt);
        case Op::list_cell:
        case Op::grid_cell: {
            const std::optional<Real> column = at.op == Op::grid_cell ? pop().constant : 0;
            const Operand row = pop();
            const LookupTable& table = *original_.tables[at.index];
            return fold_or_keep(row.code_begin,
                                row.constant && column ? table.at(*row.constant, *column) : std::nullopt);
        }
        default: break;
        }
        if (at.op > Op::greater_or_equal) return writer.unary(at.op, pop());
        const Operand right = at.has_constant ? writer.constant({writer.size()}, at.constant) : pop();
        return writer.binary(at.op, pop(), right);
    }

    const Formula& original_;
    const KnownInputs& known_;
    Formula result_;
    std::vector<Operand> stack_;
};

} // namespace

Formula specialise(const Formula& formula, const KnownInputs& known) { return Specialiser(formula, known).take(); }

} // namespace npcsim
