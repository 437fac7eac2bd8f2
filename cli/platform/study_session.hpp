#pragma once

#include "options/shared_options.hpp"
#include "study/runner/study.hpp"

#include <chrono>

namespace npcsim::cli {

/// The threads and processes of a study, and its progress bar.
class Crew {
public:
    /// Joins the other ranks, if a launcher such as mpirun started this process. Only then is MPI loaded.
    Crew(const EngineOptions& options, bool quiet);
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew() { clear_progress(); }

    [[nodiscard]] const WorkerPool& pool() const { return pool_; }
    /// Only the first rank prints and writes.
    [[nodiscard]] bool leads() const { return cluster_->rank() == 0; }
    /// Runs `prepare` everywhere. If it throws InputError in any process, it does in all, so that none waits for ever.
    void all_or_none(const std::function<void()>& prepare);
    void clear_progress();

private:
    using Clock = std::chrono::steady_clock;

    void show_progress(std::int64_t done, std::int64_t wanted);

    std::unique_ptr<Cluster> cluster_;
    WorkerPool pool_;
    Clock::time_point started_;
    Clock::time_point last_shown_ = Clock::now();
    std::int64_t done_at_start_ = 0;
    std::int64_t last_done_ = std::numeric_limits<std::int64_t>::max();
    bool is_shown_ = false;
};

} // namespace npcsim::cli
