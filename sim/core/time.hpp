#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>

namespace npcsim {

/// A length of simulated time, as a designer writes it.
struct Millis {
    std::int64_t n = 0;
    auto operator<=>(const Millis&) const = default;
};

/// A length of time in ticks.
struct Ticks {
    std::uint32_t n = 0;
    auto operator<=>(const Ticks&) const = default;
};

/// A moment in a run. The first tick is 1, so 0 can mean "not set" or "ready from the start".
struct Tick {
    std::uint32_t n = 0;
    auto operator<=>(const Tick&) const = default;
    explicit constexpr operator bool() const { return n != 0; }
};

/// Later than any run's last tick. Sums of time saturate here instead of wrapping.
inline constexpr Tick never{std::numeric_limits<std::uint32_t>::max()};
inline constexpr Ticks one_tick{1};

constexpr std::uint32_t capped_ticks(std::uint64_t count) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, never.n));
}
constexpr Tick operator+(Tick start, Ticks span) { return start.n + span.n < span.n ? never : Tick{start.n + span.n}; }
constexpr Ticks operator-(Tick end, Tick start) { return {end.n - start.n}; }
constexpr Ticks operator*(Ticks span, std::uint32_t times) { return {capped_ticks(std::uint64_t{span.n} * times)}; }

/// A timer fires in the first tick at least `length` later, and never in the tick that started it.
constexpr Ticks timer_ticks(Millis length, Millis tick_length) {
    const std::int64_t whole = (length.n + tick_length.n - 1) / tick_length.n;
    return {capped_ticks(static_cast<std::uint64_t>(std::max<std::int64_t>(whole, 1)))};
}

/// A timer setting: the milliseconds that the designer wrote, and the same in ticks.
struct Period {
    std::int32_t ms = 0;
    Ticks ticks = one_tick;
    explicit constexpr operator bool() const { return ms > 0; }
};

} // namespace npcsim
