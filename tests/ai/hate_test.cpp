#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::hate_test {
namespace {

/// A sturdy wolf that only fights back, and three players beside it that hit for 10 when ordered.
const std::string three_pokers =
    "npc.1.hp = 100000\nai.classic.aggressive = false\nskill.poke = {}\n"
    "players.bait = { at = [5, 4], count = 3, attack_min = 10, attack_max = 10, attack_ms = 50 }\n";

std::string poke(int ms, int id, const char* skill = "poke") {
    return fmt::format("{} {} cast target = 100, skill = '{}'", ms, id, skill);
}

} // namespace

TEST_CASE("hate is damage times the skill's and the job's factors") {
    Story story(three_pokers +
                "skill.taunting.hate_percent = 250\njob.tank.hate_percent = 300\n"
                "players.tank = { base = 'bait', id = 9, count = 1, job = 'tank' }" +
                commands({poke(0, 1), poke(500, 2), poke(500, 3, "taunting"), poke(500, 9, "taunting")}));
    story.run_to(12);
    CHECK(story.hate(wolf, 1) == 10 + 50);
    CHECK(story.hate(wolf, 2) == 10);
    CHECK(story.hate(wolf, 3) == 25);
    CHECK(story.hate(wolf, 9) == 75);
    CHECK(story.actor(wolf).target == ActorId{9});
}

TEST_CASE("a miss adds 1 hate") {
    Story story(three_pokers + "npc.1.avoid = 1\nplayers.clumsy = { base = 'bait', id = 9, count = 1, accuracy = 0 }" +
                commands({poke(0, 9)}));
    CHECK(story.run_to(1).hate(wolf, 9) == 1);
}

TEST_CASE("on equal hate the target stays and otherwise the first to enter wins") {
    // Player 1 starts with 60 hate, from its hit and the opening 50. Then players 3 and 2, in that order, draw level.
    const std::string level = three_pokers + "skill.six.hate_percent = 600\n";
    Story story(level + commands({poke(0, 1), poke(500, 3, "six"), poke(600, 2, "six"), "1000 1 logout"}));
    story.run_to(19);
    REQUIRE(story.hate(wolf, 1) == story.hate(wolf, 2));
    CHECK(story.actor(wolf).target == ActorId{1});
    CHECK(story.run_to(20).actor(wolf).target == ActorId{3});

    Story overtaken(level + commands({poke(0, 1), poke(500, 2, "six"), poke(600, 2), poke(800, 1)}));
    overtaken.run_to(30);
    REQUIRE(overtaken.hate(wolf, 1) == overtaken.hate(wolf, 2));
    CHECK(overtaken.actor(wolf).target == ActorId{2});
}

TEST_CASE("the hate list has no size limit") {
    Story story("npc.1.hp = 10000000\nplayers.bait = { behavior = 'hunt', at = [5, 4], count = 90, attack_min = 1, "
                "attack_max = 1 }\n"
                "players.crowd = { base = 'bait', id = 1000, count = 400 }\n"
                "players.last = { base = 'bait', id = 5000, count = 1, attack_min = 99, attack_max = 99 }");
    CHECK(story.run_to(3).actor(wolf).target == ActorId{5000});
}

TEST_CASE("hate saturates instead of wrapping") {
    Story story("npc.1.hp = 2147483647\nskill.rage.hate_percent = 1000000\njob.loud.hate_percent = 1000000\n"
                "players.bait = { behavior = 'hunt', at = [5, 4], job = 'loud', skills = ['rage'], attack_min = "
                "80000000, attack_max = 80000000, attack_ms = 50 }");
    CHECK(story.run_to(20).hate(wolf, bait) == max_amount);
}

TEST_CASE("the most hated enemy is passed over while it is not fightable") {
    Story story(three_pokers + "scene.yard.safe = [[20, 20, 1, 1]]" +
                commands({poke(0, 1), poke(200, 2), "500 1 teleport to = [20, 20]"}));
    CHECK(story.run_to(10).actor(wolf).target == ActorId{2});
    CHECK(story.hate(wolf, 1) == 60);
}

TEST_CASE("a dead or departed enemy leaves the list") {
    Story story(three_pokers +
                "scene.far.size = 5\nplayers.frail = { base = 'bait', id = 9, count = 1, life_ms = 500 }" +
                commands({poke(0, 1), poke(0, 2), poke(0, 3), poke(0, 9), "500 2 logout",
                          "500 3 teleport scene = 'far', to = [1, 1]"}));
    story.run_to(9);
    for (const int id : {1, 2, 3, 9}) CHECK(story.hate(wolf, id) > 0);
    story.run_to(11);
    CHECK(story.hate(wolf, 1) > 0);
    for (const int id : {2, 3, 9}) CHECK(story.hate(wolf, id) == -1);
}

} // namespace npcsim::testing::hate_test
