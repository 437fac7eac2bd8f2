#pragma once

// Runs the variants of a study on many seeds, across threads and MPI processes.

#include "engine/world.hpp"
#include "metrics/metrics.hpp"
#include "settings/link/scenario.hpp"
#include "study/results.hpp"

namespace npcsim {

/// The processes that share a study. This base class stands for a single process.
class Cluster {
public:
    Cluster() = default;
    Cluster(const Cluster&) = delete;
    Cluster& operator=(const Cluster&) = delete;
    virtual ~Cluster() = default;

    [[nodiscard]] virtual int rank() const { return 0; }
    [[nodiscard]] virtual int size() const { return 1; }
    /// Every process calls this, and gets every process's message, by rank.
    virtual std::vector<std::string> exchange(const std::string& message) { return {message}; }
};

/// The threads and processes that do the runs. Nothing here changes a result.
struct WorkerPool {
    ForEach for_each{};
    std::size_t threads = 1;
    Schedule schedule = Schedule::events;
    Cluster* cluster = nullptr;
    /// Called with the number of runs done, and the number wanted so far. Only one thread calls it.
    std::function<void(std::int64_t done, std::int64_t wanted)> progress{};
    CancelToken cancel{};
    /// If given, this is set as soon as a thread has finished a seed.
    std::atomic<bool>* has_finished_a_run = nullptr;
};

/// Scenarios that are run on the same seeds.
class Study {
public:
    explicit Study(StudyKind kind) { results.kind = kind; }

    Results results;

    /// Lets the first `add_variant` refuse a study that would be too large, before the rest are loaded.
    void expect_variants(std::size_t count) { expected_variants_ = count; }
    /// The first variant gives the study its first seed and its expectations.
    void add_variant(const Scenario& scenario, std::string name, std::string command, Value point = {});
    /// Lets a sweep free the scenario of the variant that was added last, if the scenarios take much more memory than
    /// their results. The study then calls `reload` whenever it needs that scenario.
    void allow_reloading(std::function<Scenario()> reload);
    [[nodiscard]] std::int64_t first_seed() const { return first_seed_; }
    /// Returns `count` of the study's seeds, after the first `skipped`. Throws InputError if they would pass 2^63.
    [[nodiscard]] SeedSet seeds(std::int64_t skipped, std::int64_t count) const;
    [[nodiscard]] std::shared_ptr<const Content> content_of(std::size_t variant) const;

    /// Runs those of `seeds` that are not done yet. If it throws Cancelled, the results still have every finished run.
    void run(const SeedSet& seeds, const WorkerPool& pool);

    /// Frees the scenarios, which the reports do not need. The study can then run no more.
    void release_scenarios() { setups_ = std::vector<Setup>(); }

    /// What a worker needs to run one variant.
    struct Setup {
        std::shared_ptr<const Content> content;
        std::optional<Metrics> metrics;
        std::vector<std::optional<std::size_t>> baseline_indices{}; // each metric's index in the first variant
        /// If this is set, `content` and `metrics` have been freed.
        std::function<Scenario()> reload{};
        std::uint64_t settings_hash = 0;
        std::size_t bytes = 0; // roughly, of the content
    };

private:
    void run_here(const SeedSet& seeds, const WorkerPool& pool, Results& into) const;

    void run_loaded(const SeedSet& seeds, const WorkerPool& pool, Results& into) const;
    [[nodiscard]] std::vector<Variant> run_reloading(const SeedSet& seeds, const WorkerPool& pool,
                                                     const std::function<void(std::size_t)>& progress) const;

    std::vector<Setup> setups_;
    std::size_t held_bytes_ = 0;
    bool reloads_ = false;
    std::int64_t first_seed_ = 0;
    std::size_t expected_variants_ = 0;
};

} // namespace npcsim
