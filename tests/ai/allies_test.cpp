#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::allies_test {
namespace {

using enum EventKind;

/// The bait hits the wolf in tick 10. Wolves 101 and 102 stand 5 and 10 cells south of the wolf.
const std::string pack =
    "ai.classic = { aggressive = false, calls_help = true, assist = true, help_radius = 5 }\n"
    "spawn.second = { id = 101, npc = 1, at = [4, 9] }\nspawn.third = { id = 102, npc = 1, at = [4, 14] }\n"
    "skill.poke.range = 9\nplayers.bait = { attack_min = 1, attack_max = 1 }\n";
const std::string poke = commands({"500 1 cast target = 100, skill = 'poke'"});

const std::string guard =
    "faction.watch.enemies = ['monsters']\n"
    "npc.2 = { faction = 'watch', hp = 500, attack_min = 30, attack_max = 30, wander_radius = 0 }\n"
    "spawn.guard = { id = 200, npc = 2, at = [5, 4] }\n";

const std::string pet = "npc.2 = { ai = 'loyal', attack_min = 30, attack_max = 30 }\nspawn.pet = { id = 200, npc = 2, "
                        "at = [9, 5], master = 1 }\n";

} // namespace

TEST_CASE("a call for help reaches allies in its radius and is not passed on") {
    Story story(pack + poke);
    CHECK(story.run_to(11).states(101).back() == "11 chase ally_hurt");
    CHECK(story.run_to(99).states(102) == Texts{"1 wander awake"});
}

TEST_CASE("a call needs a caller and an ally that assists") {
    for (const std::string other : {"ai.other = { base = 'classic', calls_help = false }\nspawn.wolf.ai = 'other'",
                                    "ai.other = { base = 'classic', assist = false }\nspawn.fourth = { id = 103, npc = "
                                    "1, at = [4, 5], ai = 'other' }",
                                    "faction.bears.enemies = ['players']\nnpc.2.faction = 'bears'\nspawn.fourth = { id "
                                    "= 103, npc = 2, at = [4, 5] }"}) {
        CHECK(Story(pack + other + poke).run_to(20).hate(other.find("103") != std::string::npos ? 103 : 101, bait) ==
              -1);
    }
}

TEST_CASE("a guard fights monsters and leaves players alone") {
    Story story(guard + "players.bait.at = [6, 4]");
    story.run_to(200);
    CHECK(story.states(200).at(1) == "2 attack npc_in_sight");
    CHECK(story.others(attack, 200) == Numbers(4, wolf));
    CHECK(story.others(attack, wolf) == Numbers(4, 200)); // enmity is mutual, and the guard is nearer than the bait
    CHECK(story.metric("kills") == Value(0));
    CHECK(story.metric("damage_between_npcs") == Value(4 * 30 + 4 * 10));
}

TEST_CASE("a hunter leaves a friendly faction alone") {
    Story story(guard + "spawn.wolf.count = 0\nplayers.bait = { behavior = 'hunt', attack_max = 50 }");
    CHECK(story.run_to(200).ticks(attack, bait).empty());
}

TEST_CASE("a loyal pet fights whoever hurts its master and its master gets the kill") {
    Story story(pet + "npc.1 = { alert_radius = 9, attack_range = 5, exp = 7 }\nspawn.wolf.at = [9, 0]");
    story.run_to(200);
    CHECK(story.states(200).at(1) == "3 chase master_fights");
    CHECK(story.others(death, wolf) == Numbers{200});
    CHECK(story.metric("kills.players.bait") == Value(1));
    CHECK(story.metric("exp.players.bait") == Value(7));
    CHECK(story.actor(200).state == State::follow);
}

TEST_CASE("a loyal pet joins the fight that its master starts") {
    Story story(pet + "ai.classic.fight = 'none'\nplayers.bait = { attack_max = 1, attack_range = 9 }" +
                commands({"1000 1 attack target = 100"}));
    CHECK(story.run_to(30).states(200).at(1) == "20 chase master_fights");
}

TEST_CASE("an NPC that the first hit kills still calls for help") {
    CHECK(Story(pack + "npc.1.hp = 1" + poke).run_to(11).states(101).back() == "11 chase ally_hurt");
}

} // namespace npcsim::testing::allies_test
