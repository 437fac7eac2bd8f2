#include "formula/tokens.hpp"

#include "core/limits.hpp"

#include <array>
#include <charconv>

namespace npcsim {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr std::array<Spelling, 33> other_forms{
    {{"\u00a0", " "}, {"\u3000", " "}, {"\u200b", " "}, {"\u202f", " "}, {"\ufeff", " "}, {"\t", " "}, {"\r", " "},
     {"\n", " "},     {"（", "("},     {"）", ")"},     {"，", ","},     {"＋", "+"},     {"－", "-"}, {"−", "-"},
     {"–", "-"},      {"＊", "*"},     {"×", "*"},      {"／", "/"},     {"÷", "/"},      {"％", "%"}, {"＾", "^"},
     {"＜", "<"},     {"＞", ">"},     {"＝", "="},     {"！", "!"},     {"≤", "<="},     {"≥", ">="}, {"≠", "!="},
     {"‘", "'"},      {"’", "'"},      {"“", "'"},      {"”", "'"},      {"\"", "'"}}};

/// A symbol comes before any that is its beginning.
constexpr std::array<std::string_view, 16> symbols{"//", "==", "!=", "<=", ">=", "+", "-", "*",
                                                   "/",  "%",  "^",  "<",  ">",  "(", ")", ","};

/// What people type from other languages, and the advice for it. The first three begin with one of `symbols`.
constexpr std::array<Spelling, 9> foreign_symbols{
    {{"**", "Write ^ for a power."},
     {"<>", "Write != instead."},
     {"=>", "Write >= instead."},
     {"=", "Write == to compare."},
     {"&", "Write 'and' instead."},
     {"|", "Write 'or' instead."},
     {"!", "Write 'not' instead."},
     {"?", "Write if(condition, a, b) instead."},
     {";", "Put commas between arguments, and use a point in decimals."}}};

class Tokenizer {
public:
    Tokenizer(const std::string& key, const std::string& text) : key_(key), written_(text) {
        for (std::size_t at = 0; at < text.size();) {
            const auto* form = std::find_if(other_forms.begin(), other_forms.end(), [&](const Spelling& one) {
                return std::string_view(text).substr(at).starts_with(one.first);
            });
            const bool is_plain = form == other_forms.end();
            text_ += is_plain ? std::string_view(&text[at], 1) : form->second;
            positions_.resize(text_.size(), at);
            at += is_plain ? 1 : form->first.size();
        }
        positions_.push_back(text.size());
    }

    std::vector<Token> all() {
        std::vector<Token> tokens;
        skip_while([](char c) { return c == ' '; });
        // A spreadsheet's formulas begin with an equals sign.
        if (rest().starts_with('=')) ++at_;
        do {
            skip_while([](char c) { return c == ' '; });
            const std::size_t begin = at_;
            tokens.push_back(next());
            tokens.back().begin = positions_[begin];
            tokens.back().end = positions_[at_];
        } while (tokens.back().kind != Token::Kind::end);
        return tokens;
    }

private:
    static bool is_digit(char c) { return c >= '0' && c <= '9'; }
    static bool is_letter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
    }

    [[nodiscard]] std::string_view rest() const { return std::string_view(text_).substr(at_); }

    std::string skip_while(bool (*accepts)(char)) {
        const std::size_t begin = at_;
        while (at_ < text_.size() && accepts(text_[at_])) ++at_;
        return text_.substr(begin, at_ - begin);
    }

    [[noreturn]] void refuse(std::size_t at, std::string problem, std::string_view advice) const {
        throw FormulaError{key_, written_, positions_[at], std::move(problem), std::string(advice)};
    }

    Token next() {
        if (rest().empty()) return {};
        if (is_digit(text_[at_]) || (text_[at_] == '.' && is_digit(text_[at_ + 1]))) return number();
        if (text_[at_] == '\'') return quoted_word();
        if (is_letter(text_[at_]))
            return {Token::Kind::name, skip_while([](char c) { return is_letter(c) || is_digit(c) || c == '.'; })};
        const auto* symbol =
            std::find_if(symbols.begin(), symbols.end(), [&](std::string_view one) { return rest().starts_with(one); });
        for (const auto& [foreign, advice] : foreign_symbols) {
            if (rest().starts_with(foreign) && (symbol == symbols.end() || foreign.size() > symbol->size()))
                refuse(at_, '\'' + std::string(foreign) + "' is not an operator", advice);
        }
        if (symbol == symbols.end()) refuse(at_, "this character has no meaning", "Remove it.");
        at_ += symbol->size();
        return {Token::Kind::symbol, std::string(*symbol)};
    }

    Token number() {
        Token token{Token::Kind::number, ""};
        const std::size_t begin = at_;
        const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), token.number);
        if (error != std::errc{}) refuse(begin, "this number is too large or too small", "Use one of ordinary size.");
        at_ = static_cast<std::size_t>(end - text_.data());
        if (text_[at_] == '.' || is_letter(text_[at_])) {
            skip_while([](char c) { return is_letter(c) || is_digit(c) || c == '.'; });
            refuse(begin, '\'' + text_.substr(begin, at_ - begin) + "' is not a number",
                   "Write numbers without units, and put * between factors.");
        }
        token.text = text_.substr(begin, at_ - begin);
        return token;
    }

    Token quoted_word() {
        const std::size_t begin = at_++;
        const std::size_t close = text_.find('\'', at_);
        if (close == std::string::npos) refuse(begin, "this quote is never closed", "Write a word as 'fire'.");
        const std::size_t first = positions_[at_];
        at_ = close + 1;
        return {Token::Kind::word, written_.substr(first, positions_[close] - first)};
    }

    const std::string& key_;
    const std::string& written_;
    std::string text_;                   // with every other form replaced
    std::vector<std::size_t> positions_; // for each byte of `text_`, where it is in `written_`
    std::size_t at_ = 0;
};

} // namespace

std::vector<Token> tokens_of(const std::string& key, const std::string& text) {
    if (text.size() > max_formula_bytes)
        throw FormulaError{key, text, max_formula_bytes,
                           "the formula is over the limit of " + std::to_string(max_formula_bytes) + " bytes",
                           "Give some of its parts names, in [formula]."};
    return Tokenizer(key, text).all();
}

bool is_formula_name(const std::string& text) {
    try {
        const Token first = tokens_of("", text).front();
        return first.kind == Token::Kind::name && first.text == text && text.find('.') == std::string::npos &&
               text != "and" && text != "or" && text != "not";
    } catch (const FormulaError&) {
        return false;
    }
}

} // namespace npcsim
