#include "settings/formula_errors.hpp"

#include "settings/diagnostics.hpp"

#include <fmt/format.h>

namespace npcsim {

std::string describe(const FormulaError& error) {
    const auto starts_character = [](char c) { return (c & 0xc0) != 0x80; };
    const std::string_view text = error.text;
    const std::string_view before = text.substr(0, error.position);

    // Of a long formula, only the part round the slip is shown.
    constexpr std::size_t reach = 80;
    std::size_t begin = before.size() - std::min(before.size(), reach);
    std::size_t end = std::min(text.size(), before.size() + reach);
    while (begin < end && !starts_character(text[begin])) ++begin;
    while (end < text.size() && !starts_character(text[end])) ++end;

    const std::string place =
        before.size() == text.size()
            ? "at the end"
            : fmt::format("at character {}", std::count_if(before.begin(), before.end(), starts_character) + 1);
    return fmt::format(R"({} = "{}{}{}": {}, {}. {})", error.key, begin > 0 ? "..." : "",
                       text.substr(begin, end - begin), end < text.size() ? "..." : "", error.problem, place,
                       error.advice.empty() ? suggestion(error.unknown, error.known) : error.advice);
}

} // namespace npcsim
