#pragma once

// The exact sums of a study: a batch, a comparison or a sweep.

#include "core/limits.hpp"
#include "settings/schema/expectation.hpp"
#include "settings/value.hpp"
#include "study/seed_set.hpp"
#include "study/stats/sample.hpp"

namespace npcsim {

enum class StudyKind : std::uint8_t { batch, compare, sweep };
constexpr auto words_for(StudyKind) { return words("batch", "compare", "sweep"); }

/// One version of the scenario, which a study runs on every seed, with the sums of its runs.
struct Variant {
    std::string name;
    std::string command;         // runs this variant once, when --seed is added
    std::int64_t seed_shift = 0; // added to each seed, if the variant's settings change the seed
    Value point{};               // in a sweep: the value of each key that it varies
    std::vector<MetricInfo> metrics{};
    std::vector<Sample> samples{};
    /// In a comparison, for every variant but the first: each metric's value less the first variant's, summed over the
    /// seeds where both have a value.
    std::vector<Moments> differences{};

    /// A metric's index in `metrics`, if this variant has the metric.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view metric) const;
};

/// A study's results so far. Every report is made from these alone.
struct Results {
    StudyKind kind = StudyKind::batch;
    std::string title;
    std::string command;     // reproduces the study, when its seeds are added
    std::string fingerprint; // a hash of all that decides a run, apart from its seed
    std::vector<Expectation> expectations;
    std::vector<std::string> chosen_metrics;
    Value settings_that_differ; // in a comparison: a list for each tuning
    /// How many times the stopping rule may look at the results. Every verdict allows for that many looks.
    std::int64_t looks = 1;
    Value stop; // the stopping rule's outcome; null without a rule
    SeedSet planned;
    std::int64_t shard = 0; // from 1; 0 if the results are not a shard
    std::int64_t shards = 0;
    SeedSet done;
    std::vector<Variant> variants;

    /// Adds other results of the same study. The two must have no seed in common.
    void merge(const Results& other);
    /// The same study without any run.
    [[nodiscard]] Results emptied() const;
    /// The first chosen metric, or else the most telling one that has a value other than 0.
    [[nodiscard]] std::string headline_metric() const;
    /// The chosen metrics, or else the headline alone.
    [[nodiscard]] std::vector<std::string> leading_metrics() const;
};

/// Joins results, each given with the name of its file. Throws InputError if they overlap, are of different studies, or
/// leave planned runs out.
Results join(std::vector<std::pair<std::string, Results>> files);

/// Throws InputError unless the two are of one study.
void check_same_study(const Results& a, const std::string& a_name, const Results& b, const std::string& b_name);

} // namespace npcsim
