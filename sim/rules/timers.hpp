#pragma once

#include "content/content.hpp"

namespace npcsim {

constexpr std::int64_t microseconds(std::int64_t ms) { return ms * 1000; }

/// Starts a repeating timer again, and returns its new deadline. With `rules.exact_timers`, `remainder` holds what
/// rounding up to whole ticks has added, in microseconds. A timer that is restarted just as it ends gets that back.
inline Tick restart_timer(const Content& content, Tick now, Tick old_deadline, std::int64_t length_us,
                          std::int32_t& remainder) {
    const std::int64_t tick_us = microseconds(content.run.tick_ms);
    const std::int64_t owed = length_us - (content.rules.exact_timers && old_deadline == now ? remainder : 0);
    const std::int64_t ticks = std::max<std::int64_t>((owed + tick_us - 1) / tick_us, 1);
    if (content.rules.exact_timers)
        remainder = static_cast<std::int32_t>(std::min(ticks * tick_us - owed, tick_us - 1));
    return now + Ticks{capped_ticks(static_cast<std::uint64_t>(ticks))};
}

} // namespace npcsim
