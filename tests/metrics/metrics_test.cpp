#include "metrics/expectations.hpp"
#include "metrics/metrics.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::metrics_test {

TEST_CASE("a duel's metrics add up by hand") {
    // The bait hits for 30 in ticks 1, 21, 41 and 61. The wolf hits for 10 in ticks 2, 22 and 42.
    Story story("npc.1.exp = 9\nplayers.bait = { behavior = 'hunt', at = [5, 4], walk_ms = 0, attack_min = 30, "
                "attack_max = 30 }");
    story.run_to(100);
    for (const std::string part : {"", ".npc.1", ".players.bait"}) {
        CHECK(story.metric("kills" + part) == Value(1));
        CHECK(story.metric("damage_dealt" + part) == Value(120));
        CHECK(story.metric("damage_taken" + part) == Value(30));
        CHECK(story.metric("time_to_kill_ms" + part) == Value(3000.0));
        CHECK(story.metric("exp" + part) == Value(9));
        CHECK(story.metric("free_kills" + part) == Value(0));
        CHECK(story.metric("player_deaths" + part) == Value(0));
    }
    CHECK(story.metric("time_in_wander_ms") == Value(50));
    CHECK(story.metric("time_in_attack_ms.npc.1") == Value(3000));
    CHECK(story.metric("time_in_recycle_ms") == Value(36 * 50));
    // 2 spawns, 7 attacks, 1 death, 6 changes of state, 1 recycle.
    CHECK(story.metric("events") == Value(17));
}

TEST_CASE("a kill is free if the NPC never hit back") {
    Story story("players.bait = { behavior = 'hunt', attack_range = 5, attack_min = 50, attack_max = 50 }", {"w.#b"});
    CHECK(story.run_to(30).metric("free_kills") == Value(1));
}

TEST_CASE("time to kill starts again once the NPC has recovered") {
    Story story("npc.1.regen = 100\nskill.hit = {}\nplayers.bait = { attack_range = 5, attack_min = 50, attack_max = "
                "50, attack_ms = 500 }" +
                    commands({"0 1 cast skill = 'hit', target = 100", "9000 1 attack target = 100"}),
                {"w.#b"});
    CHECK(story.run_to(200).metric("time_to_kill_ms") == Value(500.0));
}

TEST_CASE("a metric without a value is null and meets no expectation") {
    Story story(
        "expect = { time_to_kill_ms.max = 9, kills.max = 0, damage_taken.min = 11, shells = { min = 0, max = 0 } }");
    CHECK(story.run_to(20).metric("time_to_kill_ms").is_null());
    const Value metrics = Value::Object{{"time_to_kill_ms", {}}, {"kills", 1}, {"damage_taken", 10}, {"shells", 0}};
    Texts failed;
    for (const Verdict& verdict : judge(story.scenario.expectations, metrics)) {
        if (!verdict.met) failed.push_back(verdict.describe());
    }
    CHECK(failed == Texts{"damage_taken is 10, expected at least 11", "kills is 1, expected at most 0",
                          "time_to_kill_ms has no value, expected at most 9"});
}

TEST_CASE("rates go by the time that the run lasted and kill times have percentiles") {
    // One hit of 10 each second kills 10, 20 and 100 HP in 0, 1 and 9 seconds.
    Story story("ai.classic.fight = 'none'\nnpc.1 = { exp = 5, drops = ['d'] }\ndrop.d.items = [{ item = 'fang', count "
                "= 2 }]\nnpc.2.hp = 10\nnpc.3.hp = 20\n"
                "npc.'*'.wander_radius = 0\nspawn.a = { npc = 2, at = [4, 4] }\nspawn.b = { npc = 3, at = [4, 4] }\n"
                "players.bait = { behavior = 'hunt', at = [5, 4], attack_min = 10, attack_max = 10 }");
    story.run_to(400);
    CHECK(story.metric("kills_per_hour").number() == 3 * 180);
    CHECK(story.metric("exp_per_hour.players.bait").number() == 5 * 180);
    CHECK(story.metric("drops_per_hour.item.fang").number() == 2 * 180);
    CHECK(story.metric("damage_dealt_per_second").number() == 6.5);
    CHECK(Numbers{story.metric("time_to_kill_p10_ms").integer(), story.metric("time_to_kill_p50_ms").integer(),
                  story.metric("time_to_kill_p90_ms").integer()} == Numbers{0, 1000, 9000});
}

TEST_CASE("a percentile of kill times is the lowest time that covers at least that share of kills") {
    KillTimes times;
    for (std::int64_t ticks = 1; ticks <= 11; ++ticks) times.add(ticks);
    // The three shares are 1.1, 5.5 and 9.9 kills.
    CHECK(Numbers{times.percentile(10), times.percentile(50), times.percentile(90)} == Numbers{2, 6, 10});
}

} // namespace npcsim::testing::metrics_test
