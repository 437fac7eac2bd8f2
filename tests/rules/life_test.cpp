#include "support/catch.hpp"
#include "support/story.hpp"

#include <set>

namespace npcsim::testing::life_test {
namespace {

using enum EventKind;

/// The bait kills the wolf in tick 1, and again whenever the wolf respawns.
const std::string executioner =
    "ai.classic.aggressive = false\n"
    "players.bait = { behavior = 'hunt', walk_ms = 0, run_ms = 0, attack_range = 40, alert_radius = 40, "
    "attack_min = 100, attack_max = 100, attack_ms = 50 }\n";

} // namespace

TEST_CASE("the death cycle takes a step a tick and ends in a new life at home") {
    Story story(executioner + "spawn.wolf.respawn_ms = 1000");
    CHECK(story.run_to(25).states(wolf) == Texts{"1 wander awake", "2 death_action died", "3 drop next_step",
                                                 "4 check_recycle next_step", "5 wait_relive will_respawn"});
    CHECK(story.ticks(spawn, wolf) == Numbers{1, 25});
    CHECK(story.actor(wolf).hp == 100);
    CHECK(story.actor(wolf).state == State::idle);
}

TEST_CASE("with death_all_at_once the steps up to the wait share a tick") {
    Story story(executioner + "spawn.wolf.respawn_ms = 1000\nrules.death_all_at_once = true");
    CHECK(story.run_to(22).ticks(state, wolf) == Numbers{1, 2, 2, 2, 2});
    CHECK(story.ticks(spawn, wolf) == Numbers{1, 22});
}

TEST_CASE("an NPC with respawn time 0 is recycled for good") {
    Story story(executioner);
    CHECK(story.run_to(500).states(wolf).back() == "5 recycle no_respawn");
    CHECK(story.ticks(recycle, wolf) == Numbers{5});
    CHECK(story.ticks(spawn, wolf) == Numbers{1});
}

TEST_CASE("a new life has nothing left of the old one") {
    // The first life ends away from home, with hate, a cooldown and a running attack timer.
    Story story(
        "npc.1 = { skills = ['maul'], attack_ms = 99000 }\nskill.maul.cooldown_ms = 99000\nspawn.wolf.respawn_ms = 50" +
        commands({"1000 100 kill"}));
    story.run_to(25);
    CHECK(story.actor(wolf).cell == Cell{4, 4});
    CHECK(story.hate(wolf, bait) == -1);
    CHECK(story.run_to(60).names(attack, wolf) == Texts{"maul", "maul"});
}

TEST_CASE("an actor whose life_ms is up is killed by the system and drops nothing") {
    Story story("npc.1 = { life_ms = 500, drops = ['pelt'] }\ndrop.pelt.items = [{ item = 'pelt' }]");
    CHECK(story.run_to(50).ticks(death, wolf) == Numbers{11});
    CHECK(story.others(death, wolf) == Numbers{-1});
    CHECK(story.metric("drops") == Value(0));
    CHECK(story.metric("kills") == Value(0));
    CHECK(story.metric("npc_deaths") == Value(1));
}

TEST_CASE("experience is shared by damage dealt and none is lost to rounding") {
    Story story("npc.1 = { exp = 100, hp = 70 }\nai.classic.aggressive = false\n"
                "players.bait = { behavior = 'hunt', attack_range = 9, attack_min = 10, attack_max = 10 }\n"
                "players.b = { base = 'bait', attack_min = 20, attack_max = 20 }\nplayers.c = { base = 'bait', "
                "attack_min = 40, attack_max = 40 }");
    story.run_to(2);
    CHECK(story.metric("exp") == Value(100));
    CHECK(story.metric("exp.players.bait") == Value(14));
    CHECK(std::abs(story.metric("exp.players.b").number() - 200.0 / 7) < 1);
    CHECK(std::abs(story.metric("exp.players.c").number() - 400.0 / 7) < 1);
}

TEST_CASE("an attacker that has left still gets its share") {
    Story story("npc.1.exp = 10\nskill.hit = {}\nplayers.bait = { attack_range = 9, attack_min = 50, attack_max = 50 "
                "}\nplayers.late = { base = 'bait', id = 2 }" +
                commands({"0 1 cast skill = 'hit', target = 100", "500 1 logout", "1000 2 attack target = 100"}));
    CHECK(story.run_to(40).metric("exp.players.bait") == Value(5));
}

TEST_CASE("each drop group is rolled once and gives at most one entry") {
    Story story(
        executioner +
        "spawn.wolf.respawn_ms = 1\nrules.item_life_ms = 50\nnpc.1.drops = ['either', 'extra']\n"
        "drop.either.items = [{ item = 'a', chance_per_10000 = 2500 }, { item = 'b', chance_per_10000 = 7500, count = "
        "3 }]\n"
        "drop.extra.items = [{ item = 'c', chance_per_10000 = 1000 }, { item = 'none', chance_per_10000 = 0 }]");
    story.run_to(9000);
    REQUIRE(story.metric("kills") == Value(1500));
    const std::int64_t a = story.metric("drops.item.a").integer();
    CHECK(a + story.metric("drops.item.b").integer() / 3 == 1500);
    CHECK(is_likely(a, 1500, 0.25));
    CHECK(is_likely(story.metric("drops.item.c").integer(), 1500, 0.1));
    CHECK(story.metric("drops.item.none") == Value(0));
}

TEST_CASE("a map boss announces its death and its respawn and a gold monster only its respawn") {
    const std::string respawning = executioner + "spawn.wolf.respawn_ms = 179000\n";
    Story boss(respawning + "npc.1.map_boss = true");
    CHECK(boss.run_to(3585).ticks(announce, wolf) == Numbers{4, 3585});
    CHECK(boss.amounts(announce, wolf) == Numbers{2, 0});
    CHECK(Story(respawning + "npc.1.gold = true").run_to(3585).ticks(announce, wolf) == Numbers{3585});
    CHECK(Story(respawning).run_to(3585).ticks(announce, wolf).empty());
    CHECK(Story(executioner + "npc.1.map_boss = true").run_to(99).ticks(announce, wolf).empty());
}

TEST_CASE("with a spread each life starts on a random open cell of the area") {
    Story story("players.bait.count = 0\nnpc.1.life_ms = 1\nspawn.wolf = { spread = [1, 9], respawn_ms = 1 }",
                {"..#.", "w#..", "...."});
    std::set<int> homes;
    for (const Cell cell : story.run_to(900).cells(spawn, wolf)) homes.insert(cell.y * 10 + cell.x);
    CHECK(homes == std::set{0, 1, 10, 20, 21});
    CHECK(story.actor(wolf).home == story.cells(spawn, wolf).back());
}

TEST_CASE("a home on a blocked cell moves to the nearest open one with a warning") {
    Story story("players.bait.count = 0\nspawn.wolf.at = [1, 0]", {"###.", "####", "#.##"});
    CHECK(story.run_to(1).actor(wolf).cell == Cell{3, 0});
    CHECK_SAYS(story.diagnostics.warnings().at(0), "spawn.wolf is on a blocked cell, (1, 0), and moves to (3, 0)");
}

TEST_CASE("a count stands for consecutive ids") {
    Story story("spawn.wolf.count = 3");
    story.run_to(1);
    for (const int id : {100, 101, 102}) CHECK(story.ticks(spawn, id) == Numbers{1});
    CHECK_THROWS(story.actor(103));
}

TEST_CASE("a kill pays its experience and drops once even if the run ends or the NPC is revived") {
    const std::string prize =
        executioner + "npc.1.exp = 70\nnpc.1.drops = ['pelt']\ndrop.pelt.items = [{ item = 'pelt' }]\n";
    const std::string on_death = "npc.1.script = 's'\nscript.s.source = 'function on_dead() sim.win() end'\n";
    for (const std::string& ending : {action_at(50, "'win'"), action_at(50, "'lose'"), action_at(100, "'win'"),
                                      action_at(150, "'win'"), on_death, on_death + "rules.death_all_at_once = true"}) {
        INFO(ending);
        Story story(prize + ending);
        CHECK(story.run_to(20).metric("timeout_rate") == Value(0));
        CHECK(story.metric("exp") == Value(70));
        CHECK(story.metric("drops") == Value(1));
    }
    for (const int ms : {50, 100, 150}) {
        INFO("revived at " << ms);
        Story story(prize + commands({"100 1 logout"}) + action_at(ms, "'spawn', id = 100"));
        CHECK(story.run_to(4).actor(wolf).alive());
        CHECK(story.metric("exp") == Value(70));
        CHECK(story.metric("drops") == Value(1));
    }
}

TEST_CASE("with reset_credit_at_full_hp damage that has healed earns no experience") {
    const std::string two_visits =
        "npc.1 = { exp = 150, regen = 50 }\nskill.hit.range = 9\nplayers.bait = { attack_min = 50, attack_max = 50 }\n"
        "players.late = { id = 2, at = [12, 4], attack_min = 100, attack_max = 100 }" +
        commands({"0 1 cast skill = 'hit', target = 100", "500 1 logout", "3000 2 cast skill = 'hit', target = 100"});
    CHECK(Story(two_visits).run_to(70).metric("exp.players.late") == Value(100));
    CHECK(Story(two_visits + "rules.reset_credit_at_full_hp = true").run_to(70).metric("exp.players.late") ==
          Value(150));
}

} // namespace npcsim::testing::life_test
