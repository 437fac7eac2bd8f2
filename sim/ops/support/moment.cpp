#include "ops/support/moment.hpp"

#include "core/error.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim::ops {

Tick Moment::in(const Recording& recording, Tick earliest) const {
    if (tick && !time.empty()) throw InputError("give the moment as a time or as a tick, not both");
    const std::optional<Millis> length = parse_duration(time);
    if (!time.empty() && !length)
        throw InputError(fmt::format("--at must be a time with a unit, such as 90s or 1m30s, not '{}'", time));
    const std::int64_t wanted = length ? length->n / recording.tick_ms() : tick.value_or(recording.last_tick().n);
    if (wanted < earliest.n || wanted > recording.last_tick().n) {
        throw InputError(fmt::format("{}: there is no tick {}. It has ticks 1 to {}, which is {}.",
                                     recording.path().string(), wanted, recording.last_tick().n,
                                     format_duration(Millis{scale(recording.last_tick().n, recording.tick_ms(), 1)})));
    }
    return {static_cast<std::uint32_t>(wanted)};
}

} // namespace npcsim::ops
