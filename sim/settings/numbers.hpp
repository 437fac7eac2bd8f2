#pragma once

// Numbers and times as people type them.

#include "core/time.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace npcsim {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// Removes the first line and its end, and returns the line.
std::string_view take_line(std::string_view& text);

/// Just digits, after an optional minus.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// A decimal number held exactly: `digits` / `divisor`.
struct Decimal {
    std::int64_t digits = 0;
    std::int64_t divisor = 1;
};

/// Digits with an optional sign, point and exponent. Nothing if it needs more than 18 digits.
std::optional<Decimal> parse_decimal(std::string_view text);

/// "250ms", "90s", "1.5m", "1h30m", "2d".
std::optional<Millis> parse_duration(std::string_view text);
std::string format_duration(Millis length);

/// "*1.1", "+2" or "-2": a change to whatever the value was.
struct RelativeChange {
    bool multiplies = false;
    Decimal operand;

    /// Rounds to the nearest, and halves away from zero.
    [[nodiscard]] std::int64_t applied_to(std::int64_t value) const;
};

/// `in_time` lets the operand of a sum be a duration.
std::optional<RelativeChange> parse_relative(std::string_view text, bool in_time);

} // namespace npcsim
