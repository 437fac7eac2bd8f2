#pragma once

// Numbers as people read them.

#include "core/time.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// "12,345".
std::string grouped(std::int64_t number);
/// A value in a table: text without quotes, and a dash for none.
std::string cell_text(const Value& value);
/// The same for a metric: "12,345", "0.4321".
std::string number_text(const Value& value);
/// "1 tick", "2 ticks".
std::string counted(std::int64_t number, std::string_view noun);
/// "tick 412 (20s600ms)".
std::string tick_text(Tick tick, std::int64_t tick_ms);

} // namespace npcsim
