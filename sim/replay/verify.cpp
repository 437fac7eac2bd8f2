#include "replay/verify.hpp"

namespace npcsim {
namespace {

/// The world has run past the tick by now, so a fresh one runs up to it.
std::vector<FieldDifference> differing_fields(Recording& recording, Tick tick, WorldOptions options) {
    if (recording.detail() != Detail::state) return {};
    const Content& content = *recording.scenario().content;
    options.tracking = Tracking::none;
    World world(content, static_cast<std::uint64_t>(content.run.seed), std::move(options));
    run_quietly_to(world, tick);
    return differences(recording.state_at(tick), StateTable::of(world));
}

} // namespace

std::optional<Mismatch> verify(Recording& recording, WorldOptions options) {
    const Content& content = *recording.scenario().content;
    options.tracking = Tracking::hashes;
    World world(content, static_cast<std::uint64_t>(content.run.seed), options);
    while (world.can_advance_to(recording.last_tick())) {
        Tick tick = world.now();
        world.advance_to(std::min(tick + quiet_stretch_length(content), recording.last_tick()));
        for (const std::uint64_t hash : world.hashes()) {
            tick = tick + one_tick;
            if (hash != recording.hash_at(tick))
                return Mismatch{tick, recording.hash_at(tick), hash, differing_fields(recording, tick, options)};
        }
    }
    // A run that this build ends early has parted from the recording in its outcome, which is hashed.
    return std::nullopt;
}

} // namespace npcsim
