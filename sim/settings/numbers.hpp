#pragma once

// Parses text, numbers and times as people type them.

#include "core/time.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace npcsim {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// Removes the first line and its line end from `text`, and returns the line.
std::string_view take_line(std::string_view& text);

/// Parses digits with an optional minus sign, and nothing else.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// A decimal number held exactly: `digits` / `divisor`.
struct Decimal {
    std::int64_t digits = 0;
    std::int64_t divisor = 1;
};

/// Parses digits with an optional sign, point and exponent. Returns nothing if the number needs more than 18 digits.
std::optional<Decimal> parse_decimal(std::string_view text);

/// Parses a time such as "250ms", "90s", "1.5m", "1h30m" or "2d".
std::optional<Millis> parse_duration(std::string_view text);
std::string format_duration(Millis length);

/// A change to a setting's earlier value, written as "*1.1", "+2" or "-2".
struct RelativeChange {
    bool multiplies = false;
    Decimal operand;

    /// Rounds to the nearest whole number, and halves away from zero.
    [[nodiscard]] std::int64_t applied_to(std::int64_t value) const;
};

/// If `in_time` is set, the operand of + or - must be a duration.
std::optional<RelativeChange> parse_relative(std::string_view text, bool in_time);

} // namespace npcsim
