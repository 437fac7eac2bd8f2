#pragma once

// A compiled formula. compiler.hpp makes one from text, and evaluator.hpp works it out.
//
// This folder knows nothing of actors. A `Scope` tells the compiler what each name means, and the evaluator asks its
// caller for the values.

#include "formula/lookup_table.hpp"

#include <string>
#include <vector>

namespace npcsim {

/// Something that a formula reads at run time. The scope that resolved the name decides what the numbers mean.
struct FormulaInput {
    std::uint8_t code = 0;
    std::uint8_t owner = 0;
    /// For a clock: the formula only compares it, and reports with what.
    bool is_compared = false;
    std::uint32_t index = 0;
};

/// The operations of a stack machine.
enum class Op : std::uint8_t {
    constant,
    read,
    call,
    part,
    done,
    // A binary operation takes its right operand from the instruction, if that operand is a constant.
    add,
    subtract,
    multiply,
    divide,
    floor_divide,
    modulo,
    power,
    min,
    max,
    equal,
    not_equal,
    less,
    less_or_equal,
    greater,
    greater_or_equal,
    negate,
    logical_not,
    truth,
    floor,
    ceil,
    round,
    abs,
    sqrt,
    log,
    exp,
    rand,
    chance,
    list_cell,
    grid_cell,
    jump,
    jump_if_false,
    jump_keeping_false,
    jump_keeping_true,
    /// Reports the two operands of a comparison with a clock, and leaves them on the stack.
    compare_clock,
};

struct Instruction {
    Op op = Op::done;
    bool has_constant = false;
    /// For a die: whether it is in a named part. For `compare_clock`: whether the clock is the left operand.
    bool flag = false;
    /// How far to jump, which routine or table to use, or a hash of the place where a die is rolled.
    std::uint32_t index = 0;
    FormulaInput input{};
    Real constant = 0;
};

/// The code of a formula's own text, or of one of the named parts that it uses.
struct Routine {
    /// The piece of text whose value an instruction gives, for explanations.
    struct Label {
        std::size_t instruction = 0;
        std::string text;
        bool is_word = false;
    };

    std::string key; // such as "skill.bite.requires" or "formula.armour"
    std::string text;
    std::vector<Instruction> code{};
    std::vector<Label> labels{};
    bool is_word = false;
};

struct Formula {
    std::vector<Routine> routines; // the formula's own comes first
    std::vector<const LookupTable*> tables{};
    bool rolls_dice = false;

    [[nodiscard]] const std::string& key() const { return routines.front().key; }
    [[nodiscard]] const std::string& text() const { return routines.front().text; }

    /// The result, if the compiler has worked it out already.
    [[nodiscard]] std::optional<Real> constant() const {
        const std::vector<Instruction>& code = routines.front().code;
        return code.size() == 2 && code.front().op == Op::constant ? std::optional(code.front().constant)
                                                                   : std::nullopt;
    }

    /// Calls `visit(input)` for each input that the formula may read.
    void each_input(auto&& visit) const {
        for (const Routine& routine : routines) {
            for (const Instruction& instruction : routine.code) {
                if (instruction.op == Op::read || instruction.op == Op::call) visit(instruction.input);
            }
        }
    }
};

/// Thrown when a formula has no value, as after a division by zero. The caller adds for whom and when.
struct FormulaFault {
    const Routine* routine = nullptr;
    std::string problem;
    /// For a lookup that has no such cell, the row and the column.
    std::vector<Real> labels{};
};

} // namespace npcsim
