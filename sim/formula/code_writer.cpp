#include "formula/code_writer.hpp"

#include "formula/operations.hpp"

namespace npcsim {

Operand CodeWriter::constant(Operand operand, Real value) {
    remove(operand.code_begin, size());
    write({.op = Op::constant, .constant = value});
    operand.constant = value;
    operand.is_clock = operand.has_clock = false;
    return operand;
}

// An operation without a finite result is not folded. It is a fault only if the formula ever gets there.
Operand CodeWriter::unary(Op op, Operand operand) {
    if (operand.constant && is_finite(apply_unary(op, *operand.constant)))
        return constant(operand, apply_unary(op, *operand.constant));
    write({op});
    return {.code_begin = operand.code_begin, .text_begin = operand.text_begin, .has_clock = operand.has_clock};
}

Operand CodeWriter::binary(Op op, const Operand& left, const Operand& right) {
    Operand result{
        .code_begin = left.code_begin, .text_begin = left.text_begin, .has_clock = left.has_clock || right.has_clock};
    if (left.constant && right.constant && (!divides(op) || *right.constant != 0)) {
        if (const Real value = apply_binary(op, *left.constant, *right.constant); is_finite(value))
            return constant(result, value);
    }
    // Whoever waits for a comparison with a clock can sleep until the clock gets there.
    const bool compares_clock =
        op >= Op::equal && (left.is_clock ? !right.has_clock : right.is_clock && !left.has_clock);
    if (compares_clock) {
        routine_.code[left.is_clock ? left.code_begin : right.code_begin].input.is_compared = true;
        write({.op = Op::compare_clock, .flag = left.is_clock});
    }
    const bool has_constant = right.constant && !compares_clock;
    if (has_constant) remove(right.code_begin, size());
    write({.op = op, .has_constant = has_constant, .constant = right.constant.value_or(0)});
    return result;
}

std::size_t CodeWriter::jump(Op op) {
    write({op});
    return size() - 1;
}

void CodeWriter::land(std::size_t jump) { routine_.code[jump].index = static_cast<std::uint32_t>(size() - jump - 1); }

void CodeWriter::remove(std::size_t begin, std::size_t end) {
    const auto first = routine_.code.begin();
    routine_.code.erase(first + static_cast<std::ptrdiff_t>(begin), first + static_cast<std::ptrdiff_t>(end));
    std::erase_if(routine_.labels,
                  [&](const Routine::Label& one) { return one.instruction >= begin && one.instruction < end; });
    for (Routine::Label& one : routine_.labels) one.instruction -= one.instruction >= end ? end - begin : 0;
}

} // namespace npcsim
