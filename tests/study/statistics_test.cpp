#include "study/runner/stopping.hpp"
#include "study/stats/comparison.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::statistics_test {
namespace {

constexpr int repetitions = 2000;
const MetricInfo plain{"x", MetricKind::count};

/// Twelve attacks, one a tick, which hit 4 times in 5 for 20 to 60.
Scenario duel(const std::string& changes = "") {
    Diagnostics diagnostics;
    return scenario_of({"duration = '650ms'\nscene.ring.size = 4\nnpc.1 = { attack_min = 20, attack_max = 60, "
                        "attack_ms = 50, wander_radius = 0 }\n"
                        "spawn.troll = { id = 100, npc = 1, at = [1, 1] }\nplayers.dummy = { id = 1, at = [2, 1], hp = "
                        "9000, avoid = 25 }",
                        changes},
                       {}, diagnostics);
}

Moments moments_of(const Numbers& values) {
    Moments moments;
    for (const std::int64_t value : values) moments.add(value);
    return moments;
}

/// Counts the repetitions in which any metric gets a verdict, though the tuning only changes which dice are rolled.
int false_verdicts(const RunPlan& plan) {
    int wrong = 0;
    for (int i = 0; i < repetitions; ++i) {
        const std::string seed = fmt::format("seed = {}\n", i * plan.max_runs);
        Study study(StudyKind::compare);
        study.add_variant(duel(seed), "", "");
        study.add_variant(duel(seed + "spawn.troll.id = 200"), "", "");
        if (plan.until_clear) study.results.chosen_metrics = {"damage_taken"};
        run_plan(study, plan, {});
        const std::vector<Contrast> contrasts = contrasts_of(study.results, 1);
        wrong +=
            std::any_of(contrasts.begin(), contrasts.end(), [](const Contrast& one) { return one.is_clear(); }) ? 1 : 0;
    }
    fmt::print("false verdicts: {} of {}\n", wrong, repetitions);
    return wrong;
}

} // namespace

TEST_CASE("intervals are Student's and Wilson's") {
    // The mean is 5 and the variance 32 / 7. Student's t for 7 degrees of freedom is 2.3646.
    const Interval student = interval_of(moments_of({2, 4, 4, 4, 5, 5, 7, 9}), plain).value();
    CHECK(std::abs(student.high - (5 + 2.3646 * std::sqrt(32.0 / 7 / 8))) < 1e-4);
    // Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263, and 0 to 0.1611 for 0 of 20.
    const MetricInfo chance{"x", MetricKind::chance};
    const Interval wilson = interval_of({263, 81, 0, 81}, chance).value();
    CHECK(std::abs(wilson.low - 0.2553) + std::abs(wilson.high - 0.3662) < 1e-4);
    CHECK(std::abs(interval_of({20, 0, 0, 0}, chance)->high - 0.1611) < 1e-4);
    CHECK_FALSE(interval_of(moments_of({3}), plain));
}

TEST_CASE("sums stay exact where floating point would lose the variance") {
    constexpr std::int64_t huge = std::int64_t{1} << 62;
    CHECK(variance_of(moments_of({huge, huge + 1, huge + 2}), plain) == 1.0);
}

TEST_CASE("a histogram is the same however its runs are split and is near the truth") {
    Sample whole;
    std::array<Sample, 3> shards;
    for (std::int64_t i = 0; i < 50'000; ++i) {
        const std::int64_t value = i * 7919 % 50'000 + 100'000;
        whole.add(value, i);
        shards[i < 20 ? 0 : i % 2 + 1].add(value, i);
    }
    shards[0].merge(shards[2]);
    shards[0].merge(shards[1]);
    CHECK(whole.histogram.bins.size() <= Histogram::max_bins);
    for (const int percent : {0, 5, 50, 95, 100}) {
        CHECK(whole.percentile(percent) == shards[0].percentile(percent));
        CHECK(std::abs(whole.percentile(percent).value - (100'000 + 500 * percent)) <= 128);
    }
    CHECK(shards[0].histogram.highest.value == 149'999);
}

TEST_CASE("the 95% interval covers a known mean 93 to 97 times in 100", "[long]") {
    Study study(StudyKind::batch);
    study.add_variant(duel(), "", "");
    const std::size_t metric = study.results.variants[0].find("damage_taken").value();
    for (const std::int64_t runs : {4, 30}) {
        int covered = 0;
        for (int i = 0; i < repetitions; ++i) {
            study.results = study.results.emptied();
            study.run(SeedSet(i * runs, runs), {});
            const Interval interval = interval_of(study.results.variants[0].samples[metric].moments, plain).value();
            covered += interval.low <= 12 * 0.8 * 40 && 12 * 0.8 * 40 <= interval.high ? 1 : 0;
        }
        fmt::print("covered with {} runs: {} of {}\n", runs, covered, repetitions);
        CHECK((covered >= repetitions * 93 / 100 && covered <= repetitions * 97 / 100));
    }
}

TEST_CASE("a tuning that only changes the dice gets a false verdict at most 5 times in 100", "[long]") {
    CHECK(false_verdicts({0, 4}) <= repetitions / 20);
    CHECK(false_verdicts({0, 30}) <= repetitions / 20);
}

TEST_CASE("repeated looks do not raise the false verdicts above 5 in 100", "[long]") {
    CHECK(false_verdicts({4, 128, std::nullopt, true}) <= repetitions / 20);
}

TEST_CASE("a mirror duel is even whichever side has the lower id") {
    for (const std::string id : {"1", "200"}) {
        Study study(StudyKind::batch);
        // The wolf needs a tick to wake, and the player as long to react.
        study.add_variant(
            duel("duration = '2s'\nnpc.1 = { hp = 200, avoid = 25 }\nplayers.dummy = { hp = 200, behavior = "
                 "'hunt', reaction_ms = 50, walk_ms = 0, "
                 "attack_min = 20, attack_max = 60, attack_ms = 50, id = " +
                 id + " }"),
            "", "");
        study.run(SeedSet(0, 20'000), {});
        const Variant& variant = study.results.variants[0];
        const auto total = [&](const char* metric) {
            return static_cast<std::size_t>(variant.samples[variant.find(metric).value()].moments.sum);
        };
        const std::size_t both_die = total("kills") + total("player_deaths") - 20'000;
        CHECK(is_likely(total("kills") - both_die, 20'000 - both_die, 0.5));
    }
}

TEST_CASE("each look that a stopping rule may take gets its share of the risk") {
    Results results;
    results.variants.resize(2);
    for (Variant& variant : results.variants) {
        variant.metrics = MetricList(std::vector{plain});
        variant.samples.resize(1);
    }
    const Numbers gains{2, 4, 4, 4, 5, 5, 7, 9};
    for (std::size_t run = 0; run < gains.size(); ++run) {
        results.variants[0].samples[0].add(0, static_cast<std::int64_t>(run));
        results.variants[1].samples[0].add(gains[run], static_cast<std::int64_t>(run));
    }
    results.variants[1].differences = {moments_of(gains)};
    results.looks = 5;
    // A fifth of 5% is 1%, for which Student's t with 7 degrees of freedom is 3.4995.
    const Interval strict = contrasts_of(results, 1).at(0).strict.value();
    CHECK(std::abs(strict.high - (5 + 3.4995 * std::sqrt(32.0 / 7 / 8))) < 1e-4);
}

} // namespace npcsim::testing::statistics_test
