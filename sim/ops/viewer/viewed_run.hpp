#pragma once

// Opens a recording for the viewer, which needs the full state of every tick.

#include "replay/recording/recording.hpp"

namespace npcsim {

/// A recording to view. If the recording holds only hashes, the run is simulated and recorded again with its state.
class ViewedRun {
public:
    ViewedRun(const std::string& path, CancelToken cancel);

    Recording original;

    /// The recording that has the state. Call `fill_in_up_to` first.
    Recording& in_full() { return rerecorded_ ? *rerecorded_ : original; }
    /// Records the state up to a tick, if the original lacks it. Throws InputError if this build gives other hashes.
    void fill_in_up_to(Tick wanted, const WorldOptions& engine);

private:
    std::optional<ScratchFile> scratch_;
    std::optional<Recording> rerecorded_;
};

} // namespace npcsim
