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
};

struct RunResult {
    Tick ticks;
    std::uint64_t hash = 0;
    Value metrics;
    Outcome outcome = Outcome::timeout;
};

/// Runs a scenario to its end. The recording and the event file are then complete, for the caller to commit.
RunResult run_once(const History& history, const RunOptions& options);

} // namespace npcsim
