#pragma once

#include "replay/explain/diff.hpp"

namespace npcsim {

struct ReplayOptions {
    WorldOptions world;
    bool current = false; // from today's files, and not from the inputs stored in the recording
    bool update = false;
};

/// What came of simulating a recording again.
struct ReplayResult {
    Path path;
    Tick ticks;
    std::uint64_t hash = 0;
    std::int64_t rules_revision = 0;
    std::int64_t tick_ms = 0;
    /// Side a is the recording, and side b this build. With `current`, it may have settings though it is the same.
    RunDiff diff;
    Tick new_ticks;
    bool is_cut = false;
    bool is_updated = false;
    /// Why it could not be checked.
    std::string error;
};

/// Bad input does not throw, so that one broken recording hides no other.
ReplayResult replay_recording(const Path& path, const ReplayOptions& options);

} // namespace npcsim
