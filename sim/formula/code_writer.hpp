#pragma once

#include "formula/formula.hpp"

namespace npcsim {

/// The code that has been written for one sub-expression, and the type of its value.
struct Operand {
    std::size_t code_begin = 0;
    std::size_t text_begin = 0;
    std::optional<Real> constant{};
    bool is_word = false;
    const std::vector<std::string>* words = nullptr; // if set, the only words that the value can be
    std::string literal{};                           // the word, if the text is just one in quotes
    bool is_clock = false;                           // the code does nothing but read a clock
    bool has_clock = false;
};

/// Appends instructions to a routine, and folds constants as it goes. An operation's operands are the last code
/// written.
class CodeWriter {
public:
    explicit CodeWriter(Routine& routine) : routine_(routine) {}

    [[nodiscard]] std::size_t size() const { return routine_.code.size(); }
    void write(const Instruction& instruction) { routine_.code.push_back(instruction); }
    /// Names the value of the last instruction.
    void label(std::string text, bool is_word) { routine_.labels.push_back({size() - 1, std::move(text), is_word}); }

    /// Replaces the code of `operand`, and all that follows, with a constant.
    Operand constant(Operand operand, Real value);
    Operand unary(Op op, Operand operand);
    Operand binary(Op op, const Operand& left, const Operand& right);

    /// Writes a jump, and returns its place for `land`.
    std::size_t jump(Op op);
    /// Makes a jump go to the next instruction.
    void land(std::size_t jump);
    /// Removes the instructions from `begin` up to `end`. No jump may cross them.
    void remove(std::size_t begin, std::size_t end);

private:
    Routine& routine_;
};

} // namespace npcsim
