#include "formula/compiler.hpp"

#include "core/limits.hpp"
#include "formula/code_writer.hpp"

#include <array>
#include <map>
#include <span>

namespace npcsim {
namespace {

using NamedOp = std::pair<std::string_view, Op>;

constexpr std::array<NamedOp, 6> comparisons{{{"==", Op::equal},
                                              {"!=", Op::not_equal},
                                              {"<", Op::less},
                                              {"<=", Op::less_or_equal},
                                              {">", Op::greater},
                                              {">=", Op::greater_or_equal}}};
constexpr std::array<NamedOp, 2> additions{{{"+", Op::add}, {"-", Op::subtract}}};
constexpr std::array<NamedOp, 4> multiplications{
    {{"*", Op::multiply}, {"/", Op::divide}, {"//", Op::floor_divide}, {"%", Op::modulo}}};
constexpr std::array<NamedOp, 7> unary_functions{{{"floor", Op::floor},
                                                  {"ceil", Op::ceil},
                                                  {"round", Op::round},
                                                  {"abs", Op::abs},
                                                  {"sqrt", Op::sqrt},
                                                  {"log", Op::log},
                                                  {"exp", Op::exp}}};

/// How each built-in function is called.
constexpr std::array<std::string_view, 14> usages{"if(condition, a, b)",
                                                  "min(a, b, ...)",
                                                  "max(a, b, ...)",
                                                  "clamp(x, low, high)",
                                                  "floor(x)",
                                                  "ceil(x)",
                                                  "round(x)",
                                                  "abs(x)",
                                                  "sqrt(x)",
                                                  "log(x)",
                                                  "exp(x)",
                                                  "lookup(TABLE, row) or lookup(TABLE, row, column)",
                                                  "rand(low, high)",
                                                  "chance(percent)"};

std::string_view function_name_in(std::string_view usage) { return usage.substr(0, usage.find('(')); }

/// Spreadsheets write their functions in capitals, so the case of built-in functions and operators does not matter.
std::string in_small_letters(std::string text) {
    for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return text;
}

/// What the routines of one formula share while they are compiled.
struct Compilation {
    Scope& scope;
    Formula formula;
    std::map<std::string, std::pair<std::uint32_t, Operand>> parts{}; // by name: the routine, and its result
    std::vector<std::string> open_parts{};                            // the parts being compiled, outermost first
};

/// A recursive-descent parser for one routine, which writes the code as it reads. It has a function for each level of
/// precedence, from the loosest to the tightest.
class Parser {
public:
    Parser(Compilation& compilation, Routine& routine)
        : compilation_(compilation), scope_(compilation.scope), routine_(routine), code_(routine),
          tokens_(tokens_of(routine.key, routine.text)) {}

    Operand whole(Yields yields) {
        Operand result = expression();
        if (is(")")) refuse(next().begin, "this ')' has no '('", "Remove it.");
        if (is(","))
            refuse(next().begin, "this comma is in no function",
                   "Write numbers without thousands marks, and with a point in decimals.");
        if (next().kind != Token::Kind::end) refuse_missing_operator();
        if (yields == Yields::number) as_number(result);
        if (yields == Yields::word && !result.is_word)
            refuse(0, "this is a number, where a word is needed", "Write a word as 'fire'.");
        code_.write({Op::done});
        routine_.is_word = result.is_word;
        return result;
    }

private:
    [[nodiscard]] const Token& next() const { return tokens_[at_]; }
    [[nodiscard]] bool is(std::string_view symbol) const {
        return next().kind == Token::Kind::symbol && next().text == symbol;
    }
    [[nodiscard]] Operand start() const { return {code_.size(), next().begin}; }
    [[nodiscard]] std::string text_from(const Operand& first) const {
        return routine_.text.substr(first.text_begin, tokens_[at_ - 1].end - first.text_begin);
    }

    bool take(std::string_view text) {
        const bool found = is(text) || (next().kind == Token::Kind::name && in_small_letters(next().text) == text);
        at_ += found ? 1 : 0;
        return found;
    }

    std::optional<Op> take_one_of(std::span<const NamedOp> ops) {
        const auto found = std::find_if(ops.begin(), ops.end(), [&](const NamedOp& one) { return take(one.first); });
        return found != ops.end() ? std::optional(found->second) : std::nullopt;
    }

    [[noreturn]] void refuse(std::size_t position, std::string problem, std::string advice) const {
        throw FormulaError{routine_.key, routine_.text, position, std::move(problem), std::move(advice)};
    }
    [[noreturn]] void refuse_unknown(std::size_t position, const char* what, const std::string& name,
                                     std::vector<std::string> known) const {
        throw FormulaError{
            routine_.key, routine_.text, position,        std::string("unknown ") + what + " '" + name + '\'',
            "",           name,          std::move(known)};
    }
    [[noreturn]] void refuse_missing_operator() const {
        refuse(next().begin, "an operator is missing before '" + next().text + '\'',
               "Put one there, such as * or 'and'.");
    }

    const Operand& as_number(const Operand& operand) const {
        if (operand.is_word)
            refuse(operand.text_begin, "a word is used as a number", "Compare it with == or !=, or look it up.");
        return operand;
    }

    /// A word in quotes must be one that the other side can be, since a misspelt one would never match.
    void check_word(const Operand& operand, const std::vector<std::string>* words) const {
        if (words == nullptr || operand.literal.empty() ||
            std::count(words->begin(), words->end(), operand.literal) > 0)
            return;
        refuse_unknown(operand.text_begin, "word", operand.literal, *words);
    }

    Operand nested(Operand (Parser::*parse)()) {
        if (++depth_ > max_formula_depth)
            refuse(next().begin,
                   "the formula is nested over the limit of " + std::to_string(max_formula_depth) + " levels",
                   "Give some of its parts names, in [formula].");
        Operand result = (this->*parse)();
        --depth_;
        return result;
    }

    Operand expression() { return nested(&Parser::disjunction); }
    Operand disjunction() { return logical("or", Op::jump_keeping_true, &Parser::conjunction); }
    Operand conjunction() { return logical("and", Op::jump_keeping_false, &Parser::negation); }

    /// The right side is worked out only if the left one does not settle the result.
    Operand logical(std::string_view name, Op jump, Operand (Parser::*parse)()) {
        Operand left = (this->*parse)();
        while (take(name)) {
            const std::size_t skip = code_.jump(jump);
            const Operand right = (this->*parse)();
            code_.land(skip);
            Operand both{.code_begin = as_number(left).code_begin,
                         .text_begin = left.text_begin,
                         .has_clock = as_number(right).has_clock || left.has_clock};
            if (left.constant)
                both.constant =
                    (*left.constant != 0) == (jump == Op::jump_keeping_true) ? left.constant : right.constant;
            left = code_.unary(Op::truth, both);
        }
        return left;
    }

    Operand negation() {
        return take("not") ? code_.unary(Op::logical_not, as_number(nested(&Parser::negation))) : comparison();
    }

    Operand comparison() {
        Operand left = sum();
        const std::optional<Op> op = take_one_of(comparisons);
        if (!op) return left;
        const Operand right = sum();
        if ((op != Op::equal && op != Op::not_equal) || left.is_word != right.is_word) {
            if (op == Op::equal || op == Op::not_equal)
                refuse(right.text_begin, "a word is compared with a number", "Compare it with a word, such as 'fire'.");
            as_number(left.is_word ? left : right);
        }
        check_word(left, right.words);
        check_word(right, left.words);
        if (const std::size_t position = next().begin; take_one_of(comparisons))
            refuse(position, "comparisons cannot be chained", "Write a < b and b < c.");
        return code_.binary(*op, left, right);
    }

    Operand sum() { return chain(additions, &Parser::product); }
    Operand product() { return chain(multiplications, &Parser::signed_term); }

    Operand chain(std::span<const NamedOp> ops, Operand (Parser::*parse)()) {
        Operand left = (this->*parse)();
        while (const std::optional<Op> op = take_one_of(ops)) {
            const Operand right = (this->*parse)();
            as_number(left);
            left = code_.binary(*op, left, as_number(right));
        }
        return left;
    }

    Operand signed_term() {
        if (take("+")) return as_number(nested(&Parser::signed_term));
        if (take("-")) return code_.unary(Op::negate, as_number(nested(&Parser::signed_term)));
        Operand base = term();
        if (!take("^")) return base;
        const Operand exponent = nested(&Parser::signed_term);
        as_number(base);
        return code_.binary(Op::power, base, as_number(exponent));
    }

    Operand term() {
        Operand result = start();
        const Token& token = next();
        if (take("(")) {
            result = expression();
            if (next().kind == Token::Kind::end) refuse(token.begin, "this '(' is never closed", "Add a ')'.");
            if (!take(")")) refuse_missing_operator();
            result.text_begin = token.begin;
            return result;
        }
        if (token.kind == Token::Kind::end || token.kind == Token::Kind::symbol) {
            if (at_ > 0 && tokens_[at_ - 1].text == "%")
                refuse(tokens_[at_ - 1].begin, "% is the remainder of a division",
                       "For a percentage write 25 or 0.25, whichever is meant.");
            refuse(token.begin, "a value is missing", "Put a number or a name there.");
        }
        ++at_;
        if (token.kind == Token::Kind::name) return name_or_call(result, token.text);
        if (token.kind == Token::Kind::number) return code_.constant(result, token.number);
        scope_.note_word(token.text);
        result.is_word = true;
        result.literal = token.text;
        return code_.constant(result, word_value(token.text));
    }

    Operand name_or_call(const Operand& result, const std::string& name) {
        const std::string small = in_small_letters(name);
        const auto* usage = std::find_if(usages.begin(), usages.end(),
                                         [&](std::string_view one) { return function_name_in(one) == small; });
        if (usage != usages.end() && take("(")) return built_in_call(result, *usage);
        if (const std::optional<Symbol> symbol = scope_.find(name)) return use(result, name, *symbol);
        if (small == "true" || small == "false") return code_.constant(result, small == "true" ? 1 : 0);
        if (usage != usages.end())
            refuse(result.text_begin, name + " is a function", "Write " + std::string(*usage) + '.');
        if (small == "and" || small == "or" || small == "not")
            refuse(result.text_begin, "a value is missing before '" + name + '\'',
                   "Write a and b, a or b, or (not a).");
        std::vector<std::string> known = scope_.names_like(name);
        for (const std::string_view one : usages) {
            if (is("(")) known.emplace_back(function_name_in(one));
        }
        refuse_unknown(result.text_begin, is("(") ? "function" : "name", name, std::move(known));
    }

    Operand use(Operand result, const std::string& name, Symbol symbol) {
        using Kind = Symbol::Kind;
        if (symbol.kind == Kind::refused) refuse(result.text_begin, '\'' + name + "' cannot be used here", symbol.text);
        if (symbol.kind == Kind::part) return use_part(result, name, symbol.text);
        result.is_word = symbol.is_word;
        result.words = symbol.words;
        if (symbol.kind == Kind::constant) return code_.constant(result, symbol.constant);
        result.is_clock = result.has_clock = symbol.kind == Kind::clock || symbol.kind == Kind::clock_of_name;
        if (symbol.kind == Kind::function_of_number) {
            expect("(", name + "(cells)");
            result.has_clock = as_number(expression()).has_clock;
            expect(")", name + "(cells)");
        } else if (symbol.kind != Kind::input && symbol.kind != Kind::clock) {
            expect("(", name + "(NAME)");
            const Token& argument = take_row_name(name + "(NAME)");
            const std::optional<std::uint32_t> index = scope_.find_argument(symbol, argument.text);
            if (!index) refuse_unknown(argument.begin, "name", argument.text, scope_.argument_names(symbol));
            symbol.input.index = *index;
            expect(")", name + "(NAME)");
        }
        code_.write({.op = symbol.kind == Kind::function_of_number ? Op::call : Op::read, .input = symbol.input});
        code_.label(text_from(result), result.is_word);
        return result;
    }

    Operand use_part(const Operand& here, const std::string& name, const std::string& text) {
        if (!compilation_.parts.contains(name)) compile_part(here.text_begin, name, text);
        auto [index, result] = compilation_.parts.at(name);
        result.code_begin = here.code_begin;
        result.text_begin = here.text_begin;
        result.is_clock = false;
        if (result.constant) return code_.constant(result, *result.constant);
        code_.write({.op = Op::part, .index = index});
        code_.label(name, result.is_word);
        return result;
    }

    void compile_part(std::size_t position, const std::string& name, const std::string& text) {
        std::vector<std::string>& open = compilation_.open_parts;
        std::string circle;
        for (auto part = std::find(open.begin(), open.end(), name); part != open.end(); ++part) circle += *part + " → ";
        if (!circle.empty()) refuse(position, "formulas go round in a circle (" + circle + name + ')', "Break it.");
        if (open.size() == max_formula_depth || compilation_.parts.size() + open.size() == max_formula_parts)
            refuse(position,
                   "one formula may use " + std::to_string(max_formula_parts) + " named parts, " +
                       std::to_string(max_formula_depth) + " deep",
                   "Use fewer, or make some of them stats.");
        open.push_back(name);
        Routine routine{"formula." + name, text};
        const Operand result = Parser(compilation_, routine).whole(Yields::either);
        open.pop_back();
        compilation_.parts[name] = {static_cast<std::uint32_t>(compilation_.formula.routines.size()), result};
        compilation_.formula.routines.push_back(std::move(routine));
    }

    void expect(std::string_view symbol, std::string_view usage) {
        if (take(symbol)) return;
        const char* problem = is(",") ? "there are too many arguments" : is(")") ? "an argument is missing" : nullptr;
        refuse(next().begin, problem != nullptr ? problem : "a '" + std::string(symbol) + "' is missing",
               "Write " + std::string(usage) + '.');
    }

    /// The name of a row may be bare, in quotes, or a number.
    const Token& take_row_name(std::string_view usage) {
        if (next().kind == Token::Kind::symbol || next().kind == Token::Kind::end)
            refuse(next().begin, "a name is missing", "Write " + std::string(usage) + '.');
        return tokens_[at_++];
    }

    Operand next_argument(std::string_view usage) {
        expect(",", usage);
        return expression();
    }

    Operand built_in_call(const Operand& here, std::string_view usage) {
        const std::string_view name = function_name_in(usage);
        Operand result = name == "lookup" ? look_up(here, usage) : as_number(expression());
        if (name == "if") result = choice(result, usage);
        if (name == "min" || name == "max") {
            do result = code_.binary(name == "min" ? Op::min : Op::max, result, as_number(next_argument(usage)));
            while (is(","));
        }
        for (const Op op : {Op::max, Op::min}) {
            if (name == "clamp") result = code_.binary(op, result, as_number(next_argument(usage)));
        }
        for (const auto& [function, op] : unary_functions) {
            if (name == function) result = code_.unary(op, result);
        }
        if (name == "rand" || name == "chance") result = die(here, result, usage);
        expect(")", usage);
        result.text_begin = here.text_begin;
        if (name == "rand" || name == "chance" || (name == "lookup" && !result.constant))
            code_.label(text_from(result), false);
        return result;
    }

    Operand choice(const Operand& condition, std::string_view usage) {
        const std::size_t to_second = code_.jump(Op::jump_if_false);
        Operand first = next_argument(usage);
        const std::size_t to_end = code_.jump(Op::jump);
        code_.land(to_second);
        Operand second = next_argument(usage);
        code_.land(to_end);
        if (first.is_word != second.is_word)
            refuse(second.text_begin, "one result is a word, and the other a number", "Make them alike.");
        Operand result{.code_begin = condition.code_begin,
                       .is_word = first.is_word,
                       .has_clock = condition.has_clock || first.has_clock || second.has_clock};
        if (!condition.constant) return result;
        const bool takes_first = *condition.constant != 0;
        if (takes_first) code_.remove(to_end, code_.size());
        code_.remove(condition.code_begin, takes_first ? first.code_begin : second.code_begin);
        result.constant = takes_first ? first.constant : second.constant;
        return result;
    }

    /// A die's stream depends only on its formula's key and on how many dice come before it there.
    Operand die(const Operand& here, const Operand& first, std::string_view usage) {
        if (std::string advice = scope_.why_no_dice(); !advice.empty())
            refuse(here.text_begin, "dice cannot be rolled here", std::move(advice));
        const bool is_range = usage.starts_with("rand");
        const bool has_clock = (is_range && as_number(next_argument(usage)).has_clock) || first.has_clock;
        const auto place = static_cast<std::uint32_t>(hash_text(routine_.key + '#' + std::to_string(dice_++)));
        code_.write({.op = is_range ? Op::rand : Op::chance, .flag = !compilation_.open_parts.empty(), .index = place});
        compilation_.formula.rolls_dice = true;
        return {.code_begin = here.code_begin, .has_clock = has_clock};
    }

    Operand label_on(const LookupTable::Axis& axis, std::string_view usage) {
        Operand label = next_argument(usage);
        if (axis.has_words && !label.is_word)
            refuse(label.text_begin, "this is a number, and the table's labels are words",
                   "Look up a word, or swap the row and the column.");
        if (!axis.has_words && label.words == nullptr && !axis.labels.empty()) as_number(label);
        check_word(label, &axis.texts);
        const auto is_label = [&](const std::string& text) {
            return std::count(axis.texts.begin(), axis.texts.end(), text) > 0;
        };
        if (label.words != nullptr && !axis.labels.empty() &&
            std::none_of(label.words->begin(), label.words->end(), is_label))
            refuse(label.text_begin, "none of the words that this can be is a label there",
                   "Correct the labels, or swap the row and the column.");
        return label;
    }

    Operand look_up(Operand result, std::string_view usage) {
        const Token& name = take_row_name(usage);
        const LookupTable* table = scope_.find_table(name.text);
        if (table == nullptr) refuse_unknown(name.begin, "lookup", name.text, scope_.table_names());
        const std::string own_usage =
            "lookup(" + name.text +
            (table->is_grid() ? ", row, column), since it is a grid" : ", row), since it is a list");
        const Operand row = label_on(table->rows, own_usage);
        const Operand column = table->is_grid() ? label_on(table->columns, own_usage) : Operand{.constant = 0};
        if (is(",")) expect(")", own_usage);
        if (row.constant && column.constant) {
            if (const std::optional<Real> cell = table->at(*row.constant, *column.constant))
                return code_.constant(result, *cell);
        }
        std::vector<const LookupTable*>& tables = compilation_.formula.tables;
        code_.write({.op = table->is_grid() ? Op::grid_cell : Op::list_cell,
                     .index = static_cast<std::uint32_t>(tables.size())});
        tables.push_back(table);
        result.has_clock = row.has_clock || column.has_clock;
        return result;
    }

    Compilation& compilation_;
    Scope& scope_;
    Routine& routine_;
    CodeWriter code_;
    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    int dice_ = 0;
};

} // namespace

Formula compile_formula(const std::string& key, const std::string& text, Scope& scope, Yields yields) {
    Compilation compilation{scope, {std::vector<Routine>(1)}};
    Routine routine{key, text};
    Parser(compilation, routine).whole(yields);
    compilation.formula.routines.front() = std::move(routine);
    return std::move(compilation.formula);
}

} // namespace npcsim
