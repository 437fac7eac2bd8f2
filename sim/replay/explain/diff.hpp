#pragma once

// Compares two recordings: where they first diverge, what caused that, and how far the difference spreads.

#include "replay/recording/recording.hpp"

namespace npcsim {

/// What one actor did, in one of the two runs, in the tick where the runs diverge.
struct ActorTrace {
    std::vector<Value> events;
    std::vector<Fact> facts;
    /// Whether this build reproduces that tick as it was recorded. If it does not, `facts` is empty.
    bool is_reproduced = false;
};

/// How far two runs have drifted apart by a tick.
struct Drift {
    Tick tick;
    std::size_t actors = 0; // on either side
    std::size_t differing_actors = 0;
    std::size_t differing_fields = 0;
};

struct RunDiff {
    /// The first tick that differs, or that only one run has. Unset if the runs are the same.
    Tick tick;
    /// Whether the runs agree on every tick that both have.
    bool only_length_differs = false;
    std::vector<FieldDifference> fields;
    std::vector<SettingDifference> settings;
    /// The settings that the differing actors read in that tick.
    std::set<std::string> settings_read;
    /// Why there are no fields to show, though the hashes differ.
    std::string limitation;
    /// The first differing actor that read a differing setting. If none did, the first differing actor.
    ActorId traced_actor = ActorId::none;
    std::array<ActorTrace, 2> actor_traces;
    std::vector<Drift> spread;
    /// The final metrics that differ. A cut recording has none.
    std::vector<SettingDifference> metrics;

    [[nodiscard]] bool same() const { return !tick; }
};

RunDiff diff_recordings(Recording& a, Recording& b);

} // namespace npcsim
