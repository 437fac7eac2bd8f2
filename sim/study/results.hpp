#pragma once

// The exact sums of a study: a batch, a comparison or a sweep.

#include "core/limits.hpp"
#include "metrics/meter.hpp"
#include "settings/schema/expectation.hpp"
#include "settings/value.hpp"
#include "study/metric_list.hpp"
#include "study/seed_set.hpp"
#include "study/stats/sample.hpp"
#include "study/stats/statistics.hpp"

#include <map>

namespace npcsim {

enum class StudyKind : std::uint8_t { batch, compare, sweep };
constexpr auto words_for(StudyKind) { return words("batch", "compare", "sweep"); }

/// The sums behind the meter, the reasons for losses and the weights. Which ones exist depends on what happens.
/// The first part of a key says which of those it belongs to.
struct Details {
    std::map<DetailKey, Moments> sums;
    std::map<DetailKey, Sample> samples;

    void merge(const Details& other);
    /// Calls `visit(rest of the key, moments)` for each sum whose key begins with `prefix`, in order.
    void each_under(const DetailKey& prefix, const std::function<void(const DetailKey&, const Moments&)>& visit) const;
    /// Adds one run's figures to the sums whose keys are theirs after `prefix`.
    void add_under(const DetailKey& prefix, const Figures& figures);
    /// A sum's moments over `runs` runs, in which it was 0 unless it was added to.
    [[nodiscard]] Moments over(const DetailKey& key, std::int64_t runs) const;
};

/// What a study is asked beyond its metrics.
struct Questions {
    bool meter = false;   // `--by skill`
    bool losses = false;  // `--why lose`
    bool weights = false; // a comparison whose tunings are to be weighed against the first
    /// For `--pivot`, a list with `{key, values, types}` for the rows and for the columns. If the values name NPC types
    /// or player groups, `types` has `{who, name, level}` for each.
    Value pivot{};
    /// For `losses`: whether a run counts as lost because a player died, since no trigger can lose it.
    bool death_is_loss = false;
};

/// One version of the scenario, which a study runs on every seed, with the sums of its runs.
struct Variant {
    std::string name;
    std::string command;         // runs this variant once, when --seed is added
    std::int64_t seed_shift = 0; // added to each seed, if the variant's settings change the seed
    Value point{};               // in a sweep: the value of each key that it varies
    MetricList metrics{};
    std::vector<Sample> samples{};
    /// In a comparison, for every variant but the first: each metric's value less the first variant's, summed over the
    /// seeds where both have a value.
    std::vector<Moments> differences{};
    Details details{};

    /// A metric's index in `metrics`, if this variant has the metric.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view metric) const { return metrics.find(metric); }
    /// As `find`, but an unknown name throws InputError, whose message starts with `asker`.
    [[nodiscard]] std::size_t index_of_metric(const std::string& metric, std::string_view asker) const;

    /// The interval of the mean of the metric with this index.
    [[nodiscard]] std::optional<Interval> interval(std::size_t metric, IntervalOptions options = {}) const;
    /// Adds the sums of the same variant on other seeds.
    void merge(const Variant& other);
    /// The same variant without any run.
    [[nodiscard]] Variant emptied() const;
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
    Questions questions;
    /// The key of the NPC type that the fight is about, such as "npc.9000". Empty if there is none.
    std::string boss;
    /// How many times the stopping rule may look at the results. Every verdict allows for that many looks.
    std::int64_t looks = 1;
    Value stop; // the stopping rule's outcome; null without a rule
    SeedSet planned;
    std::int64_t shard = 0; // from 1; 0 if the results are not a shard
    std::int64_t shards = 0;
    SeedSet done;
    std::vector<Variant> variants;
    /// What a report says of the scenario: see `about_scenario`. Null unless a page or a result file is to be written.
    Value about;

    /// Adds other results of the same study. The two must have no seed in common.
    void merge(const Results& other);
    /// The same study without any run.
    [[nodiscard]] Results emptied() const;
    /// The seeds that these results, or their shard, were to have, and that `finished` lacks.
    [[nodiscard]] SeedSet unfinished_seeds(const SeedSet& finished) const;
    /// The first chosen metric, or else the most telling one that has a value other than 0.
    [[nodiscard]] std::string headline_metric() const;
    /// Whether players have fought both the boss and other NPCs, so that a mean time to kill describes neither.
    [[nodiscard]] bool has_boss_and_adds() const;
    /// The command that makes such results. `weights` is a comparison with a question of its own.
    [[nodiscard]] std::string_view command_name() const { return questions.weights ? "weights" : word(kind); }
    /// The chosen metrics, or else the headline alone.
    [[nodiscard]] std::vector<std::string> leading_metrics() const;
};

/// Joins result files, and holds the sums of only one file at a time. The order of the files changes nothing.
class ResultJoiner {
public:
    /// Throws InputError if the results are of another study than those before.
    void add(const std::string& name, Results results);
    /// Throws InputError if the files overlap, or leave planned runs out. There must have been a file.
    Results finish();

private:
    struct File {
        std::string label;
        Results plan; // without variants
    };

    [[noreturn]] void refuse_overlap(const File& file) const;
    void check_nothing_missing() const;

    std::vector<File> files_;
    /// The sums so far, under the title and the commands of the file with the lowest seed.
    Results joined_;
    std::string lowest_label_;
    std::int64_t lowest_seed_ = 0;
};

/// Throws InputError unless the two are of one study.
void check_same_study(const Results& a, const std::string& a_name, const Results& b, const std::string& b_name);

} // namespace npcsim
