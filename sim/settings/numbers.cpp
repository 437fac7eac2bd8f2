#include "settings/numbers.hpp"

#include "core/arithmetic.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace npcsim {
namespace {

constexpr std::int64_t largest_decimal = 999'999'999'999'999'999;

constexpr std::array<std::pair<std::string_view, std::int64_t>, 5> time_units{
    {{"d", 86'400'000}, {"h", 3'600'000}, {"m", 60'000}, {"s", 1000}, {"ms", 1}}};

bool append_digit(std::int64_t& number, int digit) {
    if (number > largest_decimal / 10) return false;
    number = number * 10 + digit;
    return true;
}

std::optional<Decimal> parse_unsigned_decimal(std::string_view text) {
    if (text.find_first_of("0123456789") == std::string_view::npos) return std::nullopt;
    Decimal result;
    bool after_point = false;
    for (const char c : text) {
        if (c == '.' && !std::exchange(after_point, true)) continue;
        if (c < '0' || c > '9' || !append_digit(result.digits, c - '0')) return std::nullopt;
        if (after_point && !append_digit(result.divisor, 0)) return std::nullopt;
    }
    return result;
}

std::string_view take_while(std::string_view& text, std::string_view characters) {
    const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
    text = trimmed(text.substr(taken.size()));
    return taken;
}

} // namespace

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::array<std::string_view, 6> blanks{" ", "\t", "\r", "\n", "\u00a0", "\u3000"};
    const auto is_visible = [](char c) { return c > ' ' && c <= '~'; };
    if (text.empty() || (is_visible(text.front()) && is_visible(text.back()))) return text;
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : blanks) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return result;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

std::optional<Decimal> parse_decimal(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const std::size_t e = text.find_first_of("eE");
    std::optional<Decimal> result = parse_unsigned_decimal(text.substr(0, e));
    if (!result) return std::nullopt;
    if (e != std::string_view::npos) {
        const std::optional<std::int64_t> exponent =
            parse_integer(text.substr(e + (text.substr(e + 1).starts_with('+') ? 2 : 1)));
        if (!exponent || *exponent < -18 || *exponent > 18) return std::nullopt;
        for (std::int64_t i = std::abs(*exponent); i > 0; --i) {
            if (!append_digit(*exponent > 0 ? result->digits : result->divisor, 0)) return std::nullopt;
        }
    }
    if (negative) result->digits = -result->digits;
    return result;
}

std::optional<Millis> parse_duration(std::string_view text) {
    const std::string lowered = lower_case(trimmed(text));
    if (lowered.empty()) return std::nullopt;
    if (lowered == "0") return Millis{};
    Wide total = 0;
    for (std::string_view rest = lowered; !rest.empty();) {
        const std::optional<Decimal> amount = parse_unsigned_decimal(take_while(rest, "0123456789."));
        const std::string_view unit_name = take_while(rest, "dhms");
        const auto* unit =
            std::find_if(time_units.begin(), time_units.end(), [&](const auto& one) { return one.first == unit_name; });
        if (!amount || unit == time_units.end()) return std::nullopt;
        const Wide scaled = Wide{amount->digits} * unit->second;
        total += scaled / amount->divisor;
        if (scaled % amount->divisor != 0 || total > largest_decimal) return std::nullopt;
    }
    return Millis{static_cast<std::int64_t>(total)};
}

std::string format_duration(Millis length) {
    std::string text;
    for (const auto& [name, size] : time_units) {
        if (length.n >= size) text += std::to_string(length.n / size) + std::string(name);
        length.n %= size;
    }
    return text.empty() ? "0s" : text;
}

std::int64_t RelativeChange::applied_to(std::int64_t value) const {
    const Wide scaled = multiplies ? Wide{value} * operand.digits : Wide{value} * operand.divisor + operand.digits;
    const Wide half = scaled < 0 ? -operand.divisor / 2 : operand.divisor / 2;
    return static_cast<std::int64_t>(
        std::clamp<Wide>((scaled + half) / operand.divisor, -largest_decimal, largest_decimal));
}

std::optional<RelativeChange> parse_relative(std::string_view text, bool in_time) {
    text = trimmed(text);
    if (text.find_first_of("*+-") != 0) return std::nullopt;
    const char operation = text.front();
    const std::string_view rest = trimmed(text.substr(1));
    std::optional<Decimal> operand = parse_decimal(rest);
    if (in_time && operation != '*') {
        const bool negative = rest.starts_with('-');
        const std::optional<Millis> length = parse_duration(rest.substr(negative || rest.starts_with('+') ? 1 : 0));
        operand = length ? std::optional(Decimal{negative ? -length->n : length->n, 1}) : std::nullopt;
    }
    if (!operand) return std::nullopt;
    if (operation == '-') operand->digits = -operand->digits;
    return RelativeChange{operation == '*', *operand};
}

} // namespace npcsim
