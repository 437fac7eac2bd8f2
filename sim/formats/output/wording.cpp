#include "formats/output/wording.hpp"

#include "core/arithmetic.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace npcsim {

std::string grouped(std::int64_t number) {
    std::string text = std::to_string(number);
    const std::size_t first_digit = number < 0 ? 1 : 0;
    for (std::size_t end = text.size(); end > first_digit + 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string cell_text(const Value& value) {
    if (value.is_null()) return "-";
    return value.is<std::string>() ? value.text() : value.to_toml();
}

std::string number_text(const Value& value) {
    if (!value.is_number()) return cell_text(value);
    const double number = value.number();
    return value.is<std::int64_t>()                              ? grouped(value.integer())
           : std::abs(number) >= 1000 && std::abs(number) < 1e18 ? grouped(std::llround(number))
                                                                 : fmt::format("{:.4g}", number + 0.0); // not "-0"
}

std::string counted(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string clock_text(std::int64_t ms) {
    const std::int64_t seconds = ms / 1000 + (ms % 1000 >= 500 ? 1 : 0);
    return seconds < 3600 ? fmt::format("{}:{:02}", seconds / 60, seconds % 60)
                          : fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string tick_text(Tick tick, std::int64_t tick_ms) {
    return fmt::format("tick {} ({})", tick.n, format_duration(Millis{scale(tick.n, tick_ms, 1)}));
}

} // namespace npcsim
