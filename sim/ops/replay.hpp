#pragma once

// Simulates recordings again, and checks every tick's hash.

#include "formats/output/junit.hpp"
#include "ops/context.hpp"
#include "replay/explain/diff.hpp"

namespace npcsim::ops {

struct ReplayRequest {
    /// Recordings, or folders of them.
    std::vector<Path> recordings{};
    /// Whether to load today's files, and not the inputs that each recording stores.
    bool current = false;
    /// Whether to replace each recording that differs with a new one.
    bool update = false;
    Path junit{};
};

/// The result of replaying one recording.
struct ReplayedRecording {
    Path path;
    Tick ticks;
    std::uint64_t hash = 0;
    std::int64_t rules_revision = 0;
    std::int64_t tick_ms = 0;
    /// Side a is the recording, and side b this build. With `current`, settings may differ though the runs are the
    /// same.
    RunDiff diff;
    Tick new_ticks;
    bool is_cut = false;
    bool is_updated = false;
    /// Why the recording could not be checked. Bad input does not throw, so that one broken recording hides no other.
    std::string error;
    /// Whether the recording passed, with a report for people.
    TestResult verdict;
};

struct ReplayResult {
    std::vector<ReplayedRecording> recordings;

    [[nodiscard]] std::int64_t count(TestResult::Kind kind) const;
    [[nodiscard]] bool all_passed() const { return count(TestResult::Kind::passed) == std::ssize(recordings); }
};

ReplayResult replay(const ReplayRequest& request, const Context& context);
Value json_of(const ReplayResult& result);

} // namespace npcsim::ops
