#include "space/sight.hpp"
#include "support/catch.hpp"
#include "support/random_world.hpp"

namespace npcsim::testing::tactics_test {
namespace {

using enum EventKind;

const std::string tactical = "ai.classic.fight = 'tactical'\n";
const std::string best = "ai.classic.skill = 'best'\n";

std::size_t count_attacking(const Story& story, int first, int last) {
    std::size_t count = 0;
    for (int id = first; id <= last; ++id) count += story.actor(id).state == State::attack ? 1 : 0;
    return count;
}

} // namespace

TEST_CASE("a line of sight is the same in both directions") {
    Rolls rolls(1);
    const Grid grid = draw(random_drawing(rolls, 20, 20, 15));
    int clear = 0;
    for (int i = 0; i < 2000; ++i) {
        const Cell a = grid.random_open(grid.bounds(), rolls);
        const Cell b = grid.random_open(grid.bounds(), rolls);
        REQUIRE(has_clear_line(grid, a, b) == has_clear_line(grid, b, a));
        clear += has_clear_line(grid, a, b) ? 1 : 0;
    }
    CHECK((clear > 100 && clear < 1900));
}

TEST_CASE("an NPC that is in range but blocked makes a detour to a clear line") {
    const Drawing pillar{".......", ".......", "w.#...b", ".......", "......."};
    Story story(tactical + "npc.1.attack_range = 7", pillar);
    story.run_to(40);
    CHECK(story.states(wolf).at(1) == "2 detour player_in_sight");
    CHECK(story.actor(wolf).state == State::attack);
    CHECK(has_clear_line(story.scene_of(wolf).grid, story.actor(wolf).cell, {6, 2}));
    CHECK(story.cells(move, wolf).size() <= 2);
    CHECK(Story("npc.1.attack_range = 7", pillar).run_to(2).ticks(attack, wolf) == Numbers{2});
}

TEST_CASE("an NPC with no clear line from anywhere gives up") {
    Story story(tactical + "npc.1.attack_range = 7", {"w.#.b"});
    CHECK(story.run_to(200).states(wolf) ==
          Texts{"1 wander awake", "2 detour player_in_sight", "3 return enemy_out_of_reach", "4 wander at_home"});
}

TEST_CASE("an NPC stops where its skill first reaches counting both bodies") {
    const std::string far =
        tactical +
        "players.bait.at = [20, 4]\nnpc.1.alert_radius = 20\nnpc.1.skills = ['spit']\nskill.spit.range = 5\n";
    CHECK(Story(far).run_to(99).actor(wolf).cell == Cell{20 - 5, 4});
    CHECK(Story(far + "npc.1.size = 2\nplayers.bait.size = 1").run_to(99).actor(wolf).cell == Cell{20 - 8, 4});
}

TEST_CASE("only as many attack in melee as there are slots and a freed slot is taken") {
    Story story(tactical + "spawn.wolf.count = 5\nplayers.bait.slots = 3" + commands({"5000 100 kill"}));
    CHECK(count_attacking(story.run_to(99), 100, 102) == 3);
    CHECK(story.actor(103).state == State::wait);
    CHECK_SAYS(story.states(103).back(), "wait no_slot");
    CHECK(within(story.actor(103).cell, {9, 4}, 3));
    CHECK(story.ticks(attack, 103).empty());
    CHECK(story.actor(100).cell != story.actor(101).cell);
    CHECK(count_attacking(story.run_to(140), 101, 104) == 3);
}

TEST_CASE("a slot is freed when its holder changes target") {
    Story story(tactical +
                "spawn.wolf.count = 2\nplayers.bait.slots = 1\nskill.shout = { range = 30, hate_percent = 9000 }\n"
                "players.other = { id = 2, at = [20, 4], hp = 9000, attack_min = 1, attack_max = 1 }" +
                commands({"3000 2 cast target = 100, skill = 'shout'"}));
    CHECK(story.run_to(59).actor(101).state == State::wait);
    CHECK(story.run_to(90).actor(101).state == State::attack);
}

TEST_CASE("a skill that needs no slot takes none") {
    Story story(tactical +
                "spawn.wolf.count = 5\nplayers.bait.slots = 1\nnpc.1.skills = ['nip']\nskill.nip.needs_slot = false");
    CHECK(count_attacking(story.run_to(99), 100, 104) == 5);
}

TEST_CASE("ranged attackers spread out while they stay in range") {
    const std::string archers = "spawn.wolf = { count = 3, at = [4, 20] }\nplayers.bait.at = [20, 20]\nnpc.1 = { "
                                "alert_radius = 20, attack_range = 7 }\n";
    Story story(tactical + archers);
    CHECK(count_attacking(story.run_to(150), 100, 102) == 3);
    for (const int id : {100, 101, 102})
        CHECK(distance(story.actor(id).cell, story.actor(id == 102 ? 100 : id + 1).cell) >= 3);
    Story direct(archers);
    direct.run_to(150);
    CHECK(direct.actor(100).cell == direct.actor(101).cell);
}

TEST_CASE("a ranged attacker with room behind it backs off three cells") {
    Story story(tactical + "spawn.wolf = { count = 2, at = [6, 4] }\nnpc.1.attack_range = 7");
    CHECK(story.run_to(60).actor(100).cell == Cell{6, 4});
    CHECK(story.actor(101).cell == Cell{3, 4});
}

TEST_CASE("the best skill is the ready one with most expected damage") {
    Story story(best + "npc.1.skills = ['jab', 'maul']\nskill.jab = {}\nskill.maul = { power_percent = 300, "
                       "cooldown_ms = 2500 }\nplayers.bait.at = [5, 4]");
    CHECK(story.run_to(70).names(attack, wolf) == Texts{"maul", "jab", "jab", "maul"});
}

TEST_CASE("the best skill counts every enemy that a blast would catch") {
    const std::string skills = best + "npc.1.skills = ['maul', 'sweep']\nskill.maul.power_percent = "
                                      "200\nskill.sweep.radius = 1\nplayers.bait.at = [5, 4]\n";
    CHECK(Story(skills).run_to(2).names(attack, wolf) == Texts{"maul"});
    CHECK(Story(skills + "players.bait.count = 3").run_to(2).names(attack, wolf) == Texts(3, "sweep"));
}

TEST_CASE("the best skill is one in range before a stronger one that is not") {
    Story story(best + "npc.1.skills = ['maul', 'spit']\nskill.maul.power_percent = 300\nskill.spit.range = 6");
    CHECK(story.run_to(30).names(attack, wolf) == Texts{"spit", "spit"});
    CHECK(story.ticks(move, wolf).empty());
}

TEST_CASE("the best skill is chosen anew every reselect_ms") {
    // The wolf sets out to maul, and after one step the bait is within spitting range.
    const auto first_attack = [](int reselect_ms) {
        Story story(best + fmt::format("ai.classic.reselect_ms = {}\n", reselect_ms) +
                    "npc.1.skills = ['maul', 'spit']\nskill.maul.power_percent = 300\nskill.spit.range = 4");
        story.run_to(30);
        return fmt::format("{} {}", story.names(attack, wolf).at(0), story.ticks(attack, wolf).at(0));
    };
    CHECK(first_attack(250) == "spit 7");
    CHECK(first_attack(5000) == "maul 15");
}

TEST_CASE("the best skill is a heal when an ally needs one") {
    Story story(best +
                "npc.1 = { attack_range = 6, skills = ['maul', 'lick'] }\nskill.maul.power_percent = 300\nskill.lick = "
                "{ target = 'ally', heal = 40 }\n"
                "skill.poke.range = 9\nplayers.bait = { attack_min = 30, attack_max = 30 }" +
                commands({"500 1 cast target = 100, skill = 'poke'"}));
    story.run_to(45);
    CHECK(story.ticks(attack, wolf) == Numbers{2, 42});
    CHECK(story.ticks(heal, wolf) == Numbers{22});
    CHECK(story.amounts(heal, wolf) == Numbers{30});
}

TEST_CASE("walls take attack slots away") {
    CHECK(count_attacking(Story(tactical + "spawn.wolf.count = 6", {"w....b.."}).run_to(99), 100, 105) == 2);
}

TEST_CASE("a body's size adds to the skill by which a rooted NPC can fight") {
    const auto hits_from = [](int cells) {
        return Story(fmt::format("players.bait.at = [{}, 4]\n", 4 + cells) +
                     "ai.classic.skill = 'best'\nskill.spit.range = 3\nnpc.1 = { size = 2, run_ms = 0, skills = "
                     "['spit'] }")
            .run_to(5)
            .names(EventKind::attack, wolf);
    };
    CHECK(hits_from(3 + 2) == Texts{"spit"});
    CHECK(hits_from(3 + 2 + 1).empty());
}

TEST_CASE("of equally good skills the best is the one that is listed first") {
    const std::string twins = "players.bait.at = [5, 4]\nai.classic.skill = 'best'\nskill.a = {}\nskill.b = {}\n";
    CHECK(Story(twins + "npc.1.skills = ['a', 'b']").run_to(5).names(EventKind::attack, wolf) == Texts{"a"});
    CHECK(Story(twins + "npc.1.skills = ['b', 'a']").run_to(5).names(EventKind::attack, wolf) == Texts{"b"});
}

TEST_CASE("the best skill does not count a status that is already there") {
    const auto curses = [](const std::string& stacking) {
        Story story(best +
                    "players.bait.at = [5, 4]\nnpc.1.skills = ['bolt', 'curse']\nskill.bolt = {}\n"
                    "skill.curse = { power_percent = 10, status = 'rot' }\n"
                    "status.rot = { effect = 'damage', amount = 5, duration_ms = 4000, max_stacks = 2, stacking = '" +
                    stacking + "' }");
        return story.run_to(110).ticks(status, bait);
    };
    for (const char* stacking : {"ignore", "refresh", "extend"}) CHECK(curses(stacking) == Numbers{2, 82});
    CHECK(curses("stack") == Numbers{2, 22, 102});
}

} // namespace npcsim::testing::tactics_test
