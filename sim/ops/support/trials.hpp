#pragma once

// Runs the values that a search tries, and keeps the results if the search is cancelled.

#include "ops/support/variants.hpp"
#include "ops/tune.hpp"

#include <map>
#include <mutex>

namespace npcsim::ops {

/// A search depends only on the results that it gets. So it resumes by starting again, with the results that were kept
/// taking the place of their runs, and it comes to the same answer.
class Trials {
public:
    /// Until the destructor, a process that has to exit without waiting for the search also saves the results.
    Trials(const TuneRequest& request, const Context& context);
    Trials(const Trials&) = delete;
    Trials& operator=(const Trials&) = delete;
    ~Trials();

    /// Loads the request's scenario with more changes. Throws InputError.
    Scenario load(const std::vector<Override>& changes) { return loader_.load(inputs_with(changes)); }
    /// The notes and warnings of all loads so far.
    [[nodiscard]] std::vector<std::string> messages() const { return loader_.messages(); }
    /// Checks the outputs, and reads the kept results if the request resumes. Call it after the inputs were loaded.
    void prepare(const std::vector<Path>& outputs);
    /// Times one run, and reports how long a search of so many runs will take.
    void report_cost(const std::vector<Override>& changes, std::int64_t fewest_runs, std::int64_t most_runs);

    /// Returns a probe, without its place, for each metric. It skips the first `offset` of the scenario's seeds.
    std::vector<Probe> measure(const std::vector<Override>& changes, const std::vector<std::string>& metrics,
                               std::int64_t offset, std::int64_t runs);
    /// The runs behind all measurements so far, whether they were kept or new.
    [[nodiscard]] std::int64_t runs() const { return runs_; }

    /// Calls `search`. If that is cancelled, this keeps the results in a file, and throws Cancelled with its name.
    void keeping_results(const std::function<void()>& search);

private:
    struct Sums {
        SeedSet seeds;
        std::vector<Moments> moments; // by metric
    };

    [[nodiscard]] Inputs inputs_with(const std::vector<Override>& changes) const;
    [[nodiscard]] Path kept_file() const;
    void read_kept(const Path& file);
    Sums run_missing(Study& study, const std::string& key, const std::vector<std::string>& metrics,
                     const SeedSet& wanted);
    std::string save();

    const TuneRequest& request_;
    const Context& context_;
    VariantLoader loader_;
    WorkerPool pool_;
    std::int64_t runs_ = 0;
    std::map<std::string, std::int64_t> runs_by_key_;
    Path resumed_from_;

    std::mutex mutex_; // for the members below, which the thread that abandons a job reads
    /// By a hash of the settings, the metrics and the first seed. Each list has an entry for each number of runs.
    std::map<std::string, std::vector<Sums>> sums_;
    std::optional<std::string> message_;
};

} // namespace npcsim::ops
