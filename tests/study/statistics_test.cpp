#include "study/report.hpp"
#include "study/runner/stopping.hpp"
#include "study/stats/comparison.hpp"
#include "study/stats/losses.hpp"
#include "study/stats/standing.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

#include <bit>
#include <random>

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

/// Runs that have an event with this chance. An event's size is from 1 to `largest`.
Variant rare_runs(std::mt19937_64& dice, std::int64_t runs, double chance, std::uint64_t largest,
                  const MetricInfo& info = plain) {
    Variant variant{
        .name = "", .command = "", .metrics = MetricList(std::vector{info}), .samples = std::vector<Sample>(1)};
    for (std::int64_t run = 0; run < runs; ++run) {
        const bool happens = static_cast<double>(dice() >> 11) < chance * 0x1p53;
        variant.samples[0].add(happens ? static_cast<Reading>(dice() % largest + 1) : 0, run);
    }
    return variant;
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

TEST_CASE("a rare event's interval is never negative and covers its mean at least 93 times in 100") {
    std::mt19937_64 dice(1); // NOLINT(*-msc*): the test must repeat
    const MetricInfo chance_info{"x", MetricKind::chance};
    for (const auto& [runs, chance, largest] :
         {std::tuple{32, 0.005, 1}, {200, 0.005, 1}, {100, 0.03, 1}, {100, 0.05, 100}, {30, 0.2, 100}}) {
        for (const MetricInfo& info : {plain, chance_info}) {
            if (largest > 1 && info.kind == MetricKind::chance) continue;
            const double mean = chance * (largest + 1) / 2;
            int covered = 0;
            double lowest = 0;
            for (int i = 0; i < repetitions / 2; ++i) {
                const Interval interval =
                    rare_runs(dice, runs, chance, static_cast<std::uint64_t>(largest), info).interval(0).value();
                covered += interval.low <= mean && mean <= interval.high ? 1 : 0;
                lowest = std::min(lowest, interval.low);
            }
            fmt::print("covered {} in {} runs, sizes to {}, as a {}: {} of {}\n", chance, runs, largest,
                       word(info.kind), covered, repetitions / 2);
            CHECK(covered >= repetitions / 2 * 93 / 100);
            CHECK(lowest == 0);
        }
    }
}

TEST_CASE("a gate is wrong at most 5 times in 100 about a rare event at its bound") {
    std::mt19937_64 dice(2); // NOLINT(*-msc*): the test must repeat
    Expectation expectation;
    expectation.row = "x";
    expectation.max = 0.01;
    int decided = 0;
    for (int i = 0; i < repetitions / 4; ++i) {
        Variant variant = rare_runs(dice, 128, 0.01, 1);
        Standing standing = Standing::inconclusive;
        for (std::int64_t runs = 128; runs <= 1024 && standing == Standing::inconclusive; runs *= 2) {
            standing = standing_of(expectation, variant, runs, default_risk / 4, runs == 1024).standing;
            if (runs < 1024) variant.merge(rare_runs(dice, runs, 0.01, 1));
        }
        decided += standing != Standing::inconclusive ? 1 : 0;
    }
    fmt::print("decided at the bound: {} of {}\n", decided, repetitions / 4);
    CHECK(decided <= repetitions / 4 / 20);
}

TEST_CASE("a bound that only the survivors meet passes at most 5 times in 100") {
    // The values are even from 0 to 99, with a mean of 49.5. Those over 79 are lost, which leaves a mean of 39.5.
    std::mt19937_64 dice(3); // NOLINT(*-msc*): the test must repeat
    Expectation expectation;
    expectation.row = "x";
    expectation.max = 45;
    int passed = 0;
    int covered = 0;
    for (int i = 0; i < repetitions / 2; ++i) {
        Variant variant = rare_runs(dice, 0, 0, 1);
        for (std::int64_t run = 0; run < 100; ++run) {
            if (const auto value = static_cast<Reading>(dice() % 100); value < 80) variant.samples[0].add(value, run);
        }
        passed += judge(expectation, variant, 100).first.met ||
                          standing_of(expectation, variant, 100, default_risk, true).standing == Standing::met
                      ? 1
                      : 0;
        covered += variant.interval(0)->low <= 39.5 && 39.5 <= variant.interval(0)->high ? 1 : 0;
    }
    CHECK(passed <= repetitions / 2 / 20);
    CHECK(covered >= repetitions / 2 * 93 / 100);
}

TEST_CASE("a worth's interval covers the true ratio 93 to 97 times in 100") {
    std::mt19937_64 dice(4); // NOLINT(*-msc*): the test must repeat
    int covered = 0;
    for (int i = 0; i < repetitions; ++i) {
        std::array<Moments, 3> sums;
        for (int run = 0; run < 30; ++run) {
            // The means are 100 and 50, and the two share much of their luck.
            const auto luck = static_cast<std::int64_t>(dice() % 101);
            const std::int64_t own = luck + static_cast<std::int64_t>(dice() % 101);
            sums[0].add(own);
            sums[1].add(luck);
            sums[2].add(own - luck);
        }
        const Interval interval = ratio_interval(sums[0], sums[1], sums[2], plain).value();
        covered += interval.low <= 2 && 2 <= interval.high ? 1 : 0;
    }
    CHECK((covered >= repetitions * 93 / 100 && covered <= repetitions * 97 / 100));
}

TEST_CASE("losses that differ only in length are set apart from the wins at most 5 times in 100") {
    constexpr int batches = 200;
    constexpr int runs = 40;
    std::mt19937_64 dice(7);
    // Each skill's count grows with time in all runs alike, and the lost runs end at any checkpoint. With `lacks_one`,
    // they also use the last skill less.
    const auto finds_a_difference = [&](bool lacks_one) {
        Results results;
        results.done = {0, runs};
        results.variants.emplace_back();
        for (int seed = 0; seed < runs; ++seed) {
            RunStory story;
            const bool is_lost = dice() % 2 == 0;
            story.outcome = is_lost ? Outcome::lose : Outcome::win;
            for (int checkpoint = 0; checkpoint < 3; ++checkpoint) {
                for (int skill = 0; skill < 3; ++skill) {
                    const int rolled = std::popcount(dice() % (1U << (1 + 7 * skill)));
                    story.at_end[{"players.a", "", std::to_string(skill), "uses", ""}] +=
                        is_lost && lacks_one && skill == 2 ? rolled / 2 : rolled;
                }
                story.checkpoints.push_back(story.at_end);
            }
            story.checkpoints_before_death = 1 + dice() % 3;
            if (is_lost) story.first_death = RunStory::Death{.who = "players.a"};
            add_story(results.variants[0].details, story, seed);
        }
        const Value losses = losses_of(results);
        return !losses["apart"].list().empty() || !losses["groups"].list().at(0)["apart"].list().empty();
    };
    int wrong = 0;
    for (int i = 0; i < batches; ++i) wrong += finds_a_difference(false) ? 1 : 0;
    CHECK(wrong <= batches / 20);
    CHECK(finds_a_difference(true));
}

} // namespace npcsim::testing::statistics_test
