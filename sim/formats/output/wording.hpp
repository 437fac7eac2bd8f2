#pragma once

// Numbers as people read them.

#include "core/time.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// A number with thousands separators, such as "12,345".
std::string grouped(std::int64_t number);
/// A value in a table: text without quotes, and a dash for none.
std::string cell_text(const Value& value);
/// As `cell_text`, with numbers rounded for reading, such as "12,345" or "0.4321".
std::string number_text(const Value& value);
/// A number with its noun, such as "1 tick" or "2 ticks".
std::string counted(std::int64_t number, std::string_view noun);
/// A time to the nearest second, such as "3:05" or "1:02:30".
std::string clock_text(std::int64_t ms);
/// A tick with its time, such as "tick 412 (20s600ms)".
std::string tick_text(Tick tick, std::int64_t tick_ms);

} // namespace npcsim
