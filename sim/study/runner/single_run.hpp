#pragma once

#include "metrics/tally.hpp"
#include "replay/recording/recorder.hpp"

namespace npcsim {

struct RunOptions {
    Schedule schedule = Schedule::events;
    ForEach for_each{};
    bool paranoid = false;
    Recorder* recorder = nullptr;
    OutputFile* event_file = nullptr;
    /// Called after each stretch.
    std::function<void(const World&)> watch{};
    CancelToken cancel{};
    /// Told the last tick that has run, and the last of the run, after each segment.
    std::function<void(std::int64_t done, std::int64_t total)> progress{};
};

struct RunSummary {
    Tick ticks;
    std::uint64_t hash = 0;
    Value metrics;
    Outcome outcome = Outcome::timeout;
};

/// Runs a scenario to its end. The recording and the event file are then complete, for the caller to commit.
RunSummary run_once(const History& history, const RunOptions& options);

} // namespace npcsim
