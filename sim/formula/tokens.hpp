#pragma once

// Splits the text of a formula into numbers, names, words and operators.

#include "formula/real.hpp"

#include <string>
#include <vector>

namespace npcsim {

/// A slip in the text of a formula. settings/formula_errors.hpp makes a message of it.
struct FormulaError {
    std::string key; // of the formula, or of the named part that has the slip
    std::string text;
    std::size_t position = 0; // in bytes
    std::string problem;
    /// What to do about it. For an unknown name this is empty, and the name and the known ones are given instead.
    std::string advice{};
    std::string unknown{};
    std::vector<std::string> known{};
};

struct Token {
    enum class Kind : std::uint8_t { number, name, word, symbol, end };

    Kind kind = Kind::end;
    std::string text; // a symbol is in its ASCII form, and a word has no quotes
    std::size_t begin = 0;
    std::size_t end = 0;
    Real number = 0;
};

/// The last token is of the kind `end`. A name may be in any script and have dots, as in `target.攻击`. The full-width
/// and typographic forms that input methods and word processors type count as the ASCII ones. Throws FormulaError.
std::vector<Token> tokens_of(const std::string& key, const std::string& text);

/// Whether a formula can refer to something by this name.
bool is_formula_name(const std::string& text);

} // namespace npcsim
