#pragma once

#include "engine/world.hpp"
#include "metrics/metrics.hpp"
#include "settings/link/scenario.hpp"
#include "study/results.hpp"

namespace npcsim {

/// The processes that share a study. By itself it is just this one.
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

/// Who does the runs. None of this changes a result.
struct WorkerPool {
    ForEach for_each{};
    std::size_t threads = 1;
    Schedule schedule = Schedule::events;
    Cluster* cluster = nullptr;
    /// Told how many runs are done, and how many are wanted so far. Only one thread calls it.
    std::function<void(std::int64_t done, std::int64_t wanted)> progress{};
    CancelToken cancel{};
};

/// Scenarios that are run on the same seeds.
class Study {
public:
    explicit Study(StudyKind kind) { results.kind = kind; }

    Results results;

    /// Lets the first `add_variant` refuse a study that would be too large, before the rest are loaded.
    void expect_variants(std::size_t count) { expected_variants_ = count; }
    /// The first arm's seed is the study's first, and its expectations are the study's.
    void add_variant(const Scenario& scenario, std::string name, std::string command, Value point = {});
    [[nodiscard]] std::int64_t first_seed() const { return first_seed_; }
    /// `count` of its seeds, after the first `skipped`. Throws InputError if they would pass the largest.
    [[nodiscard]] SeedSet seeds(std::int64_t skipped, std::int64_t count) const;
    [[nodiscard]] const Content& content_of(std::size_t variant) const { return *setups_[variant].content; }

    /// Runs those of the seeds that are not done. After Cancelled, the results have every run that finished.
    void run(const SeedSet& seeds, const WorkerPool& pool);

    /// What a worker needs of an arm.
    struct Setup {
        std::shared_ptr<const Content> content;
        Metrics metrics;
        std::vector<std::optional<std::size_t>> counterparts; // of each metric, in the first arm
    };

private:
    void run_here(const SeedSet& seeds, const WorkerPool& pool, Results& into) const;

    std::vector<Setup> setups_;
    std::int64_t first_seed_ = 0;
    std::size_t expected_variants_ = 0;
};

} // namespace npcsim
