// Simulates a hash-only recording again, checking each tick's hash, to get the state that the viewer draws.

#include "ops/viewer/viewed_run.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

namespace npcsim {

ViewedRun::ViewedRun(const std::string& path, CancelToken cancel) : original(path, cancel) {
    if (!original.last_tick()) throw InputError(fmt::format("{}: it has no tick to show", path));
}

void ViewedRun::fill_in_up_to(Tick wanted, const WorldOptions& engine) {
    if (original.detail() == Detail::state) return;
    const History& history = original.history();
    const Path path = scratch_.emplace().path();
    Recorder recorder(path, history, Detail::state, original.source());
    Playback playback(history, {engine.schedule, recorder.tracking(), engine.for_each, false, engine.cancel});
    const Tick last = std::min(wanted, original.last_tick());
    const std::uint32_t segment = segment_length(*history.present.content, Detail::state).n;
    while (playback.can_advance_to(last)) {
        Tick tick = playback.now();
        playback.advance_towards(std::min(tick + Ticks{segment - tick.n % segment}, last));
        for (const std::uint64_t hash : playback.world().hashes()) {
            tick = tick + one_tick;
            if (hash == original.hash_at(tick)) continue;
            throw InputError(fmt::format("{}: it holds only hashes, and this build does not reproduce tick {}. "
                                         "Record it with --detail state.",
                                         original.path().string(), tick.n));
        }
        recorder.add(playback.world());
    }
    recorder.finish(playback.world().hash(), Value::Object{});
    recorder.commit();
    rerecorded_.emplace(path, engine.cancel);
}

} // namespace npcsim
