#include "support/catch.hpp"
#include "support/random_world.hpp"
#include "support/story.hpp"

namespace npcsim::testing::fight_test {
namespace {

using enum EventKind;

/// The bait is 2 cells off as the crow flies, but the way round is past the leash.
const Drawing hairpin{"w#b", ".#.", ".#.", ".#.", ".#.", "..."};

/// One hit in tick 1 leaves the wolf at 40 of its 100 HP.
const std::string one_hard_hit = "npc.1.flee_percent = 50\n"
                                 "players.bait = { behavior = 'hunt', walk_ms = 0, run_ms = 0, attack_min = 60, "
                                 "attack_max = 60, attack_ms = 99000, attack_range = 2 }\n";

} // namespace

TEST_CASE("a chase takes one step every run_ms and the first at once") {
    Story story;
    story.run_to(60);
    CHECK(story.ticks(move, wolf) == Numbers{2, 6, 10, 14});
    CHECK(story.cells(move, wolf) == Cells{{5, 4}, {6, 4}, {7, 4}, {8, 4}});
    CHECK(story.states(wolf) == Texts{"1 wander awake", "2 chase player_in_sight", "15 attack in_range"});
    CHECK(story.ticks(attack, wolf) == Numbers{15, 35, 55});
    CHECK(story.actor(wolf).facing == 2);
}

TEST_CASE("a chase goes round walls") {
    Story story("", hairpin);
    CHECK(story.run_to(100).cells(move, wolf) ==
          Cells{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {1, 5}, {2, 5}, {2, 4}, {2, 3}, {2, 2}, {2, 1}});
}

TEST_CASE("trap: stepping out of range and back earns no free attack or step") {
    Story story("players.bait.at = [5, 4]\nnpc.1.run_ms = 2000" +
                commands({"200 1 teleport to = [9, 4]", "300 1 teleport to = [5, 4]", "400 1 teleport to = [9, 4]",
                          "500 1 teleport to = [5, 4]"}));
    CHECK(story.run_to(30).ticks(attack, wolf) == Numbers{2, 22});
    CHECK(story.ticks(move, wolf) == Numbers{4});
    CHECK(story.states(wolf).size() == 6);
}

TEST_CASE("an NPC is leashed at pursue_radius from home and appears there with an empty hate list") {
    Story story("npc.1.pursue_radius = 6\nplayers.bait.at = [8, 4]" + commands({"0 1 move to = [39, 4]"}));
    story.run_to(200);
    CHECK(story.states(wolf) ==
          Texts{"1 wander awake", "2 chase player_in_sight", "23 return leashed", "24 wander at_home"});
    CHECK(story.cells(move, wolf) == Cells{{5, 4}, {6, 4}, {7, 4}, {8, 4}, {9, 4}, {10, 4}, {4, 4}});
    CHECK(story.hate(wolf, bait) == -1);
    CHECK(story.metric("leashes") == Value(1));
}

TEST_CASE("trap: after a failed chase an NPC ignores that player") {
    const std::string short_leash =
        "npc.1.pursue_radius = 4\nplayers.bait = { attack_range = 3, attack_min = 1, attack_max = 1 }\n";
    const auto leashes = [&](const std::string& more) {
        return Story(short_leash + more, hairpin).run_to(600).metric("leashes");
    };
    CHECK(leashes("") == Value(1));
    SECTION("each of two") { CHECK(leashes("players.other = { id = 2, at = [2, 1] }") == Value(2)); }
    SECTION("until they move") { CHECK(leashes(commands({"5000 1 move to = [2, 1]"})) == Value(2)); }
    SECTION("until they hurt it") {
        CHECK(leashes("skill.poke = {}" + commands({"5000 1 cast skill = 'poke', target = 100"})) == Value(2));
    }
}

TEST_CASE("an ignored player is attacked again after a respawn") {
    Story story("npc.1.pursue_radius = 4\nplayers.bait = { life_ms = 10000, respawn_ms = 1000 }", hairpin);
    CHECK(story.run_to(219).metric("leashes") == Value(1));
    CHECK(story.run_to(300).metric("leashes") == Value(2));
}

TEST_CASE("a chase that leads through a safe zone is not tried for ever") {
    Story story("scene.yard.safe = [[2, 0, 1, 1]]", {"w...b"});
    CHECK(story.run_to(300).states(wolf) ==
          Texts{"1 wander awake", "2 chase player_in_sight", "7 return enemy_out_of_reach", "8 wander at_home"});
}

TEST_CASE("an NPC gives up when it has not hurt its target for give_up_ms") {
    Story missing("npc.1 = { give_up_ms = 3000, accuracy = 0 }\nplayers.bait.avoid = 1");
    CHECK(missing.run_to(62).states(wolf).back() == "62 return gave_up");
    CHECK(missing.metric("leashes") == Value(1));
    CHECK(Story("npc.1.give_up_ms = 3000").run_to(500).states(wolf).back() == "15 attack in_range");
}

TEST_CASE("an NPC returns when its enemy dies or logs out or reaches safety") {
    CHECK(Story("players.bait.hp = 10").run_to(16).states(wolf).back() == "16 return no_enemy");
    CHECK(Story(commands({"1000 1 logout"})).run_to(20).states(wolf).back() == "20 return no_enemy");
    Story safety("scene.yard.safe = [[10, 4, 1, 1]]" + commands({"1000 1 move to = [10, 4]"}));
    CHECK(safety.run_to(21).states(wolf).back() == "21 return enemy_out_of_reach");
}

TEST_CASE("an NPC picks at random among the skills that are ready and in range or else uses its basic attack") {
    Story story("players.bait.at = [6, 4]\nnpc.1 = { attack_range = 2, attack_ms = 50, skills = ['near', 'a', 'b'] }\n"
                "skill = { near.range = 1, a = {}, b = {} }");
    const Texts used = story.run_to(1001).names(attack, wolf);
    CHECK(std::count(used.begin(), used.end(), "near") + std::count(used.begin(), used.end(), "") == 0);
    CHECK(is_likely(std::count(used.begin(), used.end(), "a"), 1000, 0.5));

    Story cooling("players.bait.at = [5, 4]\nnpc.1.skills = ['maul']\nskill.maul.cooldown_ms = 3000");
    CHECK(cooling.run_to(90).names(attack, wolf) == Texts{"maul", "", "", "maul", ""});
}

TEST_CASE("an actor whose attack_max is 0 never attacks") {
    CHECK(Story("npc.1 = { attack_min = 0, attack_max = 0 }").run_to(200).ticks(attack, wolf).empty());
}

TEST_CASE("a hit that leaves an NPC below flee_percent makes it run for flee_ms and then fight on") {
    Story story(one_hard_hit + "ai.classic.flee_ms = 600", {"bw........"});
    story.run_to(200);
    CHECK(story.states(wolf) == Texts{"1 wander awake", "2 flee low_hp", "14 chase flee_over", "23 attack in_range"});
    CHECK(story.cells(move, wolf) == Cells{{2, 0}, {3, 0}, {4, 0}, {3, 0}, {2, 0}, {1, 0}});
}

TEST_CASE("an NPC flees to the neighbouring cell furthest from its enemy") {
    CHECK(Story(one_hard_hit, {"b...", ".w..", "....", "...."}).run_to(2).cells(move, wolf) == Cells{{2, 2}});
}

TEST_CASE("an NPC does not flee at exactly flee_percent or where its profile forbids") {
    CHECK(Story(one_hard_hit + "npc.1.hp = 120", {"bw..."}).run_to(9).states(wolf).back() == "2 attack has_enemy");
    CHECK(Story(one_hard_hit + "ai.classic.flees = false", {"bw..."}).run_to(9).states(wolf).back() ==
          "2 attack has_enemy");
}

TEST_CASE("a flight ends when the NPC is cornered or leashed or has no enemy") {
    CHECK(Story(one_hard_hit, {"bw."}).run_to(6).states(wolf).back() == "6 chase cornered");
    CHECK(Story(one_hard_hit + "npc.1.pursue_radius = 2", {"bw......"}).run_to(7).states(wolf).back() ==
          "7 return leashed");
    CHECK(Story(one_hard_hit + commands({"250 1 logout"}), {"bw......"}).run_to(5).states(wolf).back() ==
          "5 return no_enemy");
}

TEST_CASE("an NPC flees once per fight") {
    Story story(
        "npc.1.flee_percent = 100\nai.classic.flee_ms = 100\n"
        "players.bait = { behavior = 'hunt', attack_min = 1, attack_max = 1, attack_ms = 200, attack_range = 9 }" +
        commands({"5000 1 logout", "6000 1 login"}));
    const auto flights = [&] {
        const std::vector<Event> changes = story.events(state, wolf);
        return std::count_if(changes.begin(), changes.end(),
                             [](const Event& event) { return event.to == State::flee; });
    };
    story.run_to(110);
    CHECK(flights() == 1);
    story.run_to(200);
    CHECK(flights() == 2);
}

TEST_CASE("the give_up_ms clock stands still during a flight") {
    // The fight begins in tick 2 with 60 ticks of patience, and a flight of 40 ticks starts in tick 11.
    Story story(
        "npc.1 = { give_up_ms = 3000, accuracy = 0, flee_percent = 50, pursue_radius = 99 }\nai.classic.flee_ms = "
        "2000\nskill.hit = {}\n"
        "players.bait = { at = [19, 20], avoid = 1, attack_min = 60, attack_max = 60 }\nspawn.wolf.at = [20, 20]" +
        commands({"500 1 cast skill = 'hit', target = 100"}));
    const Texts states = story.run_to(102).states(wolf);
    CHECK(states.at(2) == "11 flee low_hp");
    CHECK(states.back() == "102 return gave_up");
}

TEST_CASE("a crowd that moves at once wakes NPCs even after the schedule has used up its pair checks") {
    // The first thirty players make 900 pairs with the wolves, which is more than the schedule tests. Player 31 comes
    // after them.
    Texts jumps;
    for (int id = 1; id <= 30; ++id) jumps.push_back(fmt::format("500 {} teleport to = [5, 4]", id));
    jumps.emplace_back("500 31 teleport to = [5, 30]");
    Story story("players.bait = { count = 31, at = [39, 15] }\nspawn.wolf.count = 30\n"
                "spawn.loner = { id = 200, npc = 1, at = [4, 30] }" +
                commands(jumps));
    CHECK(story.run_to(10).ticks(EventKind::attack, 200) == Numbers{10});
}

TEST_CASE("a chase through a maze goes alike with the searches that it skips and without") {
    // The twin of --paranoid is restored again and again, so it has no path cache and always searches.
    Rolls rolls(3);
    Story story("npc.1 = { alert_radius = 30, pursue_radius = 200, hp = 100000 }\n"
                "spawn.wolf = { count = 30, at = [35, 35], spread = 34 }\n"
                "players.bait = { count = 20, at = [35, 35], spread = 34, behavior = 'roam', walk_ms = 100 }",
                random_drawing(rolls, 70, 70, 37));
    for (std::uint32_t tick = 10; tick <= 300; tick += 10) story.run_to(tick);
    CHECK(story.metric("damage_taken").integer() > 0);
}

} // namespace npcsim::testing::fight_test
