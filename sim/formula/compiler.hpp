#pragma once

// Compiles the text of a formula: resolves its names, checks its types, and folds its constants.

#include "formula/formula.hpp"
#include "formula/tokens.hpp"

namespace npcsim {

/// What a name stands for.
struct Symbol {
    enum class Kind : std::uint8_t {
        input,              // `hp`
        clock,              // an input that keeps changing, such as `time_ms` or `hp`, so its comparisons are reported
        function_of_number, // `enemies_within(3)`
        function_of_name,   // `stacks(venom)`
        clock_of_name,      // `remains_ms(venom)`
        constant,
        part,
        refused, // a name that means something elsewhere, and cannot be used here
    };

    Kind kind = Kind::input;
    FormulaInput input{};
    bool is_word = false;
    /// If set, the only words that the input can be.
    const std::vector<std::string>* words = nullptr;
    Real constant = 0;
    std::string text{}; // a part's formula, or the advice for a refused name
};

/// The names that a formula may use.
class Scope {
public:
    Scope() = default;
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    virtual ~Scope() = default;

    virtual std::optional<Symbol> find(const std::string& name) = 0;
    /// The names to suggest in place of an unknown one.
    virtual std::vector<std::string> names_like(const std::string& unknown) = 0;

    /// Resolves the name in a call such as `stacks(venom)`, to the input's `index`.
    virtual std::optional<std::uint32_t> find_argument(const Symbol&, const std::string&) { return std::nullopt; }
    virtual std::vector<std::string> argument_names(const Symbol&) { return {}; }

    /// The table must outlive the formula.
    virtual const LookupTable* find_table(const std::string&) { return nullptr; }
    virtual std::vector<std::string> table_names() { return {}; }

    /// Is called for each word in the text.
    virtual void note_word(const std::string&) {}
    /// Why `rand` and `chance` cannot be used, or "" if they can.
    virtual std::string why_no_dice() { return "Use a number instead."; }
};

/// What a formula must come to.
enum class Yields : std::uint8_t { number, word, either };

/// `key` names the formula in messages, and seeds its dice. Throws FormulaError.
Formula compile_formula(const std::string& key, const std::string& text, Scope& scope, Yields yields = Yields::number);

} // namespace npcsim
