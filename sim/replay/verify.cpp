#include "replay/verify.hpp"

namespace npcsim {

std::optional<Tick> first_mismatch(Recording& recording, const History& history, WorldOptions options) {
    const Content& content = *history.present.content;
    const Tick last = std::min(recording.last_tick(), content.last_tick());
    options.tracking = Tracking::hashes;
    Playback playback(history, std::move(options));
    while (playback.can_advance_to(last)) {
        Tick tick = playback.now();
        playback.advance_towards(std::min(tick + streamed_segment_length(content), last), ignore_events);
        for (const std::uint64_t hash : playback.world().hashes()) {
            tick = tick + one_tick;
            if (hash != recording.hash_at(tick)) return tick;
        }
    }
    const bool goes_on = !recording.is_cut() && playback.can_advance_to(content.last_tick());
    return goes_on || playback.now() < recording.last_tick() ? std::optional(playback.now() + one_tick) : std::nullopt;
}

} // namespace npcsim
