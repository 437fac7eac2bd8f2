#pragma once

#include "replay/recording.hpp"

namespace npcsim {

/// Where this build parts from a recording. Side a is the recording.
struct Mismatch {
    Tick tick;
    std::uint64_t recorded_hash = 0;
    std::uint64_t hash = 0;
    std::vector<FieldDifference> fields; // empty if the recording has only hashes
};

/// Simulates a recording again from the inputs stored in it, and checks every tick's hash.
std::optional<Mismatch> verify(Recording& recording, WorldOptions options);

} // namespace npcsim
