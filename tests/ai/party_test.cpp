#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::party_test {
namespace {

using enum EventKind;

const std::string cloud = "npc.1 = { attack_range = 9, attack_ms = 60000, skills = ['cloud'] }\nskill.cloud = { target "
                          "= 'ground', area = { radius = 2, life_ms = 6000 } }\n";

} // namespace

TEST_CASE("a kiter shoots and keeps its distance where a hunter is caught") {
    const std::string archer = "npc.1 = { run_ms = 500, pursue_radius = 60 }\nplayers.bait = { attack_min = 10, "
                               "attack_max = 10, attack_range = 6, at = [8, 8], behavior = ";
    Story kiter(archer + "'kite' }");
    CHECK(kiter.run_to(200).metric("kills") == Value(1));
    CHECK(kiter.metric("damage_taken") == Value(0));
    CHECK(Story(archer + "'hunt' }").run_to(200).metric("damage_taken").integer() > 0);
}

TEST_CASE("a tank leaves its target for an NPC that is after its party") {
    const std::string party =
        "npc.1.hp = 9000\nspawn.other = { id = 101, npc = 1, at = [14, 4] }\nplayers.cook = { id = 2, at = [15, 4], hp "
        "= 9000, party = 'p' }\n"
        "players.bait = { at = [5, 4], party = 'p', alert_radius = 12, attack_min = 1, attack_max = 1, behavior = ";
    CHECK(Story(party + "'tank' }").run_to(20).actor(bait).target == ActorId{101});
    CHECK(Story(party + "'hunt' }").run_to(20).actor(bait).target == ActorId{100});
}

TEST_CASE("a healer goes to an ally that needs it and wastes no heal") {
    Story story("players.bait = { at = [5, 4], hp = 100 }\nskill.mend = { target = 'ally', range = 3, heal = 50 }\n"
                "players.priest = { id = 2, at = [15, 4], behavior = 'heal', alert_radius = 12, skills = ['mend'] }");
    // The third bite, in tick 42, leaves the bait at 70%. Seven steps then bring the healer into range.
    CHECK(story.run_to(42).ticks(move, 2).empty());
    CHECK(story.run_to(70).ticks(heal, 2) == Numbers{43 + 6 * 4 + 1});
    CHECK(story.amounts(heal, 2) == Numbers{40});
}

TEST_CASE("the bots of one party share a target") {
    const std::string pair =
        "ai.classic.fight = 'none'\nnpc.1.hp = 9000\nspawn.other = { id = 101, npc = 1, at = [14, 4] }\n"
        "players.second = { base = 'bait', id = 2, at = [13, 4] }\nplayers.bait = { at = [5, 4], behavior = 'hunt', "
        "attack_max = 1, party = ";
    CHECK(Story(pair + "'p' }").run_to(5).actor(2).target == ActorId{100});
    CHECK(Story(pair + "'' }").run_to(5).actor(2).target == ActorId{101});
}

TEST_CASE("a bot reacts after its reaction_ms") {
    const std::string roamer =
        "players.bait = { at = [5, 4], behavior = 'roam', walk_ms = 0, attack_max = 1, reaction_ms = ";
    CHECK(Story(roamer + "0 }").run_to(20).ticks(attack, bait) == Numbers{3});
    CHECK(Story(roamer + "400 }").run_to(20).ticks(attack, bait) == Numbers{3 + 8});
}

TEST_CASE("a bot steps out of an area after its reaction and stays out") {
    Story story(cloud + "players.bait = { dodge_percent = 100, reaction_ms = 250 }");
    CHECK(story.run_to(150).ticks(move, bait) == Numbers{7, 11, 15});
    CHECK(story.metric("damage_taken") == Value(0));
    CHECK(Story(cloud).run_to(150).metric("damage_taken") == Value(60));
}

TEST_CASE("bots dodge a warm-up with chance dodge_percent") {
    Story story("npc.1 = { attack_range = 9, attack_ms = 60000, skills = ['meteor'] }\nskill.meteor = { target = "
                "'ground', radius = 1, warmup_ms = 1000 }\n"
                "players.bait = { id = 1000, count = 400, dodge_percent = 70 }");
    CHECK(is_likely(story.run_to(30).ticks(attack, wolf).size(), 400, 0.3));
}

} // namespace npcsim::testing::party_test
