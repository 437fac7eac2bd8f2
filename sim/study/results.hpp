#pragma once

#include "core/limits.hpp"
#include "settings/schema/expectation.hpp"
#include "settings/value.hpp"
#include "study/seed_set.hpp"
#include "study/stats/sample.hpp"

namespace npcsim {

enum class StudyKind : std::uint8_t { batch, compare, sweep };
constexpr auto words_for(StudyKind) { return words("batch", "compare", "sweep"); }

/// One of the scenarios that a study runs on every seed, and what has come of it.
struct Variant {
    std::string name;
    std::string command;         // that runs it once, but for the seed
    std::int64_t seed_shift = 0; // where its own settings change the seed
    Value point{};               // in a sweep: the value of each key that it varies
    std::vector<MetricInfo> metrics{};
    std::vector<Sample> samples{};
    /// In a comparison, for all arms but the first: its values less the first's, where both have one.
    std::vector<Moments> differences{};

    /// The place of a metric, if it has it.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view metric) const;
};

/// What a study has come to so far. Every report is made from this alone.
struct Results {
    StudyKind kind = StudyKind::batch;
    std::string title;
    std::string command;     // that reproduces it, but for the runs
    std::string fingerprint; // of all that decides a run but its seed
    std::vector<Expectation> expectations;
    std::vector<std::string> chosen_metrics;
    Value settings_that_differ; // in a comparison: a list for each tuning
    /// How often the stopping rule may look, which every verdict allows for.
    std::int64_t looks = 1;
    Value stop; // what that rule came to
    SeedSet planned;
    std::int64_t shard = 0; // from 1; 0: it is whole
    std::int64_t shards = 0;
    SeedSet done;
    std::vector<Variant> variants;

    /// Adds runs of the same study that it does not have.
    void merge(const Results& other);
    /// The same study without any run.
    [[nodiscard]] Results emptied() const;
    /// The first chosen metric, or else the most telling one that has a value other than 0.
    [[nodiscard]] std::string headline_metric() const;
    /// The chosen metrics, or else the headline alone.
    [[nodiscard]] std::vector<std::string> leading_metrics() const;
};

/// Joins named parts. Throws InputError for any that overlap, do not match, or leave planned runs out.
Results join(std::vector<std::pair<std::string, Results>> parts);

/// Throws InputError unless the two are of one study.
void check_same_study(const Results& a, const std::string& a_name, const Results& b, const std::string& b_name);

} // namespace npcsim
