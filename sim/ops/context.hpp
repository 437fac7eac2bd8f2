#pragma once

// Each file of sim/ops is one job: a function from a request and a context to a result. A job reads its inputs, checks
// its outputs, does the work and writes the files that the request names. It prints nothing. `json_of` gives a result's
// JSON. The command line and the C++ API are both thin layers over these functions.
//
// A job throws InputError for bad input, and Cancelled if its context is cancelled. In both cases it replaces no file,
// apart from the recordings that a replay has already updated. An output named "-" goes to standard output.

#include "core/cancel.hpp"
#include "settings/diagnostics.hpp"
#include "study/runner/study.hpp"

#include <functional>
#include <string>

namespace npcsim::ops {

inline constexpr int max_threads = 1024;

enum class MessageKind : std::uint8_t { note, warning };
constexpr auto words_for(MessageKind) { return words("note", "warning"); }

/// How a job is run and watched. Nothing in it changes a result.
struct Context {
    CancelToken cancel{};
    /// Called with the work done and the total: runs for a study, ticks for a run, and recordings for a replay. Calls
    /// never overlap, but may come from any of the job's threads.
    std::function<void(std::int64_t done, std::int64_t total)> progress{};
    /// Called with each note and warning as it arises. Those about the inputs come before the job's long work.
    std::function<void(MessageKind kind, const std::string& text)> message{};

    int threads = 0; // 0: all cores
    Schedule schedule = Schedule::events;
    /// The processes that share a study. Null: this process works alone.
    Cluster* cluster = nullptr;
    /// Called with a line that says what a search will cost, or how far it has got.
    std::function<void(const std::string& text)> status{};

    void report_status(const std::string& text) const;
    void note(const std::string& text) const;
    void warn(const std::string& text) const;
    /// Passes on the notes too.
    void warn(const Diagnostics& diagnostics) const;

    /// Each call of these two functions makes a new pool of threads.
    [[nodiscard]] WorldOptions world_options() const;
    [[nodiscard]] WorkerPool worker_pool() const;

    /// Of the processes in a cluster, only the first writes files.
    [[nodiscard]] bool is_first_process() const { return cluster == nullptr || cluster->rank() == 0; }
    /// Runs `prepare`. If it throws InputError in any process of the cluster, all throw, so that none waits for ever.
    void prepare_together(const std::function<void()>& prepare) const;
};

} // namespace npcsim::ops
