#pragma once

// Puts a formula into words, with the values that went in.

#include "formula/formula.hpp"

#include <map>

namespace npcsim {

/// The texts of the words that formulas use.
using WordTexts = std::map<Name, std::string>;

/// Collects the values of one evaluation.
class Workings {
public:
    explicit Workings(const WordTexts& texts) : texts_(texts) {}

    void note(const Routine& routine, const Instruction& instruction, Real value);
    void finish(const Routine& routine, Real result);

    /// The keys of the formula and of the parts that it used, each with a line such as
    /// "formula.armour = 1 - defense / 400 = 0.75, with defense 100". Parts come first.
    std::vector<std::pair<std::string, std::string>> lines;

private:
    const WordTexts& texts_;
    std::map<const Routine*, std::vector<std::string>> values_;
};

/// Returns a text such as: formula.armour = "100 / defense" divides by zero
std::string describe(const FormulaFault& fault, const WordTexts& texts);

} // namespace npcsim
