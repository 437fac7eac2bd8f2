#pragma once

// Runs one scenario once, and feeds its metrics, its recording and its event file.

#include "metrics/tally.hpp"
#include "replay/recording/recorder.hpp"

namespace npcsim {

struct RunOptions {
    Schedule schedule = Schedule::events;
    ForEach for_each{};
    bool paranoid = false;
    bool meter = false;
    Recorder* recorder = nullptr;
    OutputFile* event_file = nullptr;
    /// Called after each segment.
    std::function<void(const World&)> watch{};
    CancelToken cancel{};
    /// Called after each segment, with the tick just run and the run's last tick.
    std::function<void(std::int64_t done, std::int64_t total)> progress{};
};

struct RunSummary {
    Tick ticks;
    std::uint64_t hash = 0;
    Value metrics;
    Outcome outcome = Outcome::timeout;
    /// `{meter, meter_totals}`, if the options ask for a meter.
    Value meter{};
};

/// Runs a scenario to its end. The recording and the event file are then complete, for the caller to commit.
RunSummary run_once(const History& history, const RunOptions& options);

} // namespace npcsim
