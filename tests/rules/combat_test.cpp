#include "support/catch.hpp"
#include "support/story.hpp"

#include <set>

namespace npcsim::testing::combat_test {
namespace {

using enum EventKind;

/// The damage of each of the wolf's bites, one a tick.
Numbers bites(const std::string& toml, std::uint32_t count = 1) {
    return Story("npc.1.attack_ms = 50\nplayers.bait.at = [5, 4]\n" + toml).run_to(count + 1).amounts(attack, wolf);
}

} // namespace

TEST_CASE("an attack hits with chance accuracy over accuracy plus avoid") {
    const Numbers damage = bites("npc.1.accuracy = 60\nplayers.bait.avoid = 40", 3000);
    CHECK(is_likely(std::count(damage.begin(), damage.end(), 10), 3000, 0.6));
    CHECK(bites("npc.1.accuracy = 0", 50) == Numbers(50, 10));
    CHECK(bites("npc.1.accuracy = 0\nplayers.bait.avoid = 1", 50) == Numbers(50, 0));
}

TEST_CASE("a roll is uniform from attack_min to attack_max") {
    const Numbers damage = bites("npc.1.attack_max = 13", 2000);
    CHECK(std::set(damage.begin(), damage.end()) == std::set<std::int64_t>{10, 11, 12, 13});
    for (const int roll : {10, 13}) CHECK(is_likely(std::count(damage.begin(), damage.end(), roll), 2000, 0.25));
}

TEST_CASE("damage follows the rule and is at least 1") {
    CHECK(bites("players.bait.defense = 3") == Numbers{7});
    CHECK(bites("players.bait.defense = 30") == Numbers{1});
    CHECK(bites("npc.1.skills = ['maul']\nskill.maul.power_percent = 159\nplayers.bait.defense = 3") == Numbers{12});
    CHECK(bites("rules = { damage = 'ratio', defense_scale = 50 }\nplayers.bait.defense = 25") == Numbers{6});
    CHECK(bites("rules.damage = 'ratio'\nplayers.bait.defense = 99999") == Numbers{1});
}

TEST_CASE("damage counts in full beyond the victim's HP and never overflows") {
    Story story("npc.1 = { attack_min = 2147483647, attack_max = 2147483647, skills = ['doom'] "
                "}\nskill.doom.power_percent = 1000000\n"
                "rules = { damage = 'ratio', defense_scale = 2147483647 }\nplayers.bait = { hp = 2147483647, defense = "
                "2147483647 }");
    CHECK(story.run_to(20).metric("damage_taken") == Value(2147483647LL * 10'000 / 2));
    CHECK(story.actor(bait).hp == 0);
}

TEST_CASE("a blast hits every valid enemy within its radius and rolls for each separately") {
    Story story(
        "npc.1 = { skills = ['quake'], attack_max = 1000000 }\nskill.quake.radius = 2\nscene.yard.safe = [[5, 6, 1, "
        "1]]\n"
        "players.bait.at = [5, 4]\nplayers.edge = { id = 2, at = [7, 6] }\nplayers.out = { id = 3, at = [8, 4] }\n"
        "players.safe = { id = 4, at = [5, 6] }\nspawn.friend = { id = 200, npc = 2, at = [5, 5] }\nnpc.2.hp = 1");
    CHECK(story.run_to(2).others(attack, wolf) == Numbers{1, 2});
    CHECK(story.amounts(attack, wolf).at(0) != story.amounts(attack, wolf).at(1));
}

TEST_CASE("nobody in a safe zone deals or takes damage") {
    const std::string duel = "players.bait = { behavior = 'hunt', at = [5, 4], attack_max = 9, walk_ms = 0 }\n";
    for (const char* zone : {"scene.yard.safe = [[4, 4, 1, 1]]", "scene.yard.safe = [[5, 4, 1, 1]]"}) {
        Story story(duel + zone);
        CHECK(story.run_to(100).metric("damage_dealt") == Value(0));
        CHECK(story.metric("damage_taken") == Value(0));
    }
}

TEST_CASE("all hits of a tick are applied so a mirror duel is fair whichever id is lower") {
    for (const int id : {1, 500}) {
        Story story(
            fmt::format("players.bait = {{ id = {}, at = [5, 4], hp = 100, attack_min = 10, attack_max = 10 }}", id) +
            commands({fmt::format("100 {} attack target = 100", id)}));
        story.run_to(300);
        CHECK(story.ticks(death, id) == Numbers{182});
        CHECK(story.ticks(death, wolf) == Numbers{182});
    }
}

TEST_CASE("everybody decides on the world as it stood when the tick began") {
    // The bait, whose id is lower, steps away in the very tick of the bite.
    Story story("players.bait.at = [5, 4]" + commands({"100 1 move to = [6, 4]"}));
    story.run_to(2);
    CHECK(story.ticks(move, bait) == Numbers{2});
    CHECK(story.ticks(attack, wolf) == Numbers{2});
}

TEST_CASE("the killer is whoever dealt most in the last tick and a die settles a tie") {
    const std::string hunters = "spawn.wolf.respawn_ms = 1\nai.classic.aggressive = false\n"
                                "players.bait = { behavior = 'hunt', at = [5, 4], count = 3, walk_ms = 0, attack_min = "
                                "100, attack_max = 100, attack_ms = 50 }\n";
    const Numbers killers = Story(hunters).run_to(5400).others(death, wolf);
    REQUIRE(killers.size() == 900);
    for (const int id : {1, 2, 3}) CHECK(is_likely(std::count(killers.begin(), killers.end(), id), 900, 1.0 / 3));
    Story uneven(hunters + "players.strong = { base = 'bait', id = 9, count = 1, attack_min = 101, attack_max = 101 }");
    CHECK(uneven.run_to(60).others(death, wolf) == Numbers(10, 9));
}

TEST_CASE("the wounded regain regen every regen_ms up to their maximum") {
    Story story("npc.1.attack_ms = 99000\nrules.regen_ms = 500\nplayers.bait = { at = [5, 4], hp = 100, regen = 4 }");
    CHECK(story.run_to(11).actor(bait).hp == 90);
    CHECK(story.run_to(12).actor(bait).hp == 94);
    CHECK(story.run_to(22).actor(bait).hp == 98);
    CHECK(story.run_to(99).actor(bait).hp == 100);
    CHECK_FALSE(story.actor(bait).regen_due);
}

TEST_CASE("one actor's draws do not change another's") {
    const std::string lucky = "npc.1.attack_max = 999\nplayers.bait.avoid = 50\n";
    const std::string elsewhere = "spawn.aaa = { npc = 1, at = [30, 30], count = 5 }\nplayers.aaa = { at = [31, 30], "
                                  "behavior = 'roam', walk_ms = 9000 }";
    CHECK(bites(lucky, 100) == bites(lucky + elsewhere, 100));
    CHECK(bites(lucky, 100) != bites(lucky + "seed = 2", 100));
}

TEST_CASE("combat dice go by the attack's number and not by its time") {
    const auto first_hits = [](const char* pace) {
        Numbers damage = Story(std::string("npc.1.attack_max = 999\n") + pace).run_to(400).amounts(attack, wolf);
        damage.resize(10);
        return damage;
    };
    CHECK(first_hits("npc.1.attack_ms = 300") == first_hits("npc.1.attack_ms = 1700"));
}

} // namespace npcsim::testing::combat_test
