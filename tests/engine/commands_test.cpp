#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::commands_test {
namespace {

using enum EventKind;

const std::string armed_and_alone =
    "ai.classic.aggressive = false\nnpc.1.attack_min = 0\nnpc.1.attack_max = 0\nnpc.1.run_ms = 0\n"
    "players.bait.attack_min = 30\nplayers.bait.attack_max = 30\n";

} // namespace

TEST_CASE("a command runs in the first tick at or after its time") {
    Story story("spawn.wolf.count = 0" +
                commands({"0 1 teleport to = [1, 1]", "100 1 teleport to = [2, 2]", "101 1 teleport to = [3, 3]"}));
    CHECK(story.run_to(9).ticks(move, bait) == Numbers{1, 2, 3});
}

TEST_CASE("a move runs there and then the bot takes over again") {
    Story story("spawn.wolf.count = 0\nplayers.bait.behavior = 'roam'" + commands({"0 1 move to = [12, 4]"}));
    story.run_to(21);
    CHECK(story.ticks(move, bait) == Numbers{1, 5, 9, 13, 21});
    CHECK(story.cells(move, bait).at(2) == Cell{12, 4});
}

TEST_CASE("a move to a cell that cannot be reached is dropped") {
    CHECK(Story("spawn.wolf.count = 0" + commands({"0 1 move to = [3, 0]"}), {"b.#."})
              .run_to(50)
              .ticks(move, bait)
              .empty());
}

TEST_CASE("stop holds a player still until it is told to resume") {
    Story story("spawn.wolf.count = 0\nplayers.bait.behavior = 'roam'" + commands({"500 1 stop", "5000 1 resume"}));
    CHECK(story.run_to(100).ticks(move, bait) == Numbers{1, 9, 100});
}

TEST_CASE("attack goes for a target out of sight until it is dead") {
    Story story(armed_and_alone + "players.bait.alert_radius = 0" + commands({"0 1 attack target = 100"}));
    CHECK(story.run_to(200).ticks(attack, bait) == Numbers{14, 34, 54, 74});
    CHECK(story.actor(bait).state == State::stand);
}

TEST_CASE("cast goes into range and uses the skill once") {
    const std::string bolt = armed_and_alone + "skill.bolt = { range = 3, power_percent = 200, radius = 1 }";
    Story story(bolt + commands({"0 1 cast skill = 'bolt', target = 100"}));
    CHECK(story.run_to(99).amounts(attack, bait) == Numbers{60});
    CHECK(story.actor(bait).cell == Cell{7, 4});
    CHECK(Story(bolt + commands({"0 1 cast skill = 'bolt', to = [5, 5]"})).run_to(99).others(attack, bait) ==
          Numbers{wolf});
}

TEST_CASE("a player that is logged out is not there until it logs in") {
    Story story("players.bait = { at = [5, 4], behavior = 'roam' }" +
                commands({"0 1 logout", "500 1 move to = [9, 9]", "2000 1 login"}));
    story.run_to(40);
    CHECK(story.ticks(move, bait) == Numbers{40});
    CHECK(story.ticks(attack, wolf) == Numbers{40});
}

TEST_CASE("a teleport carries a player to another scene with its wounds") {
    Story story("scene.cave.size = 9\nspawn.bat = { id = 200, npc = 1, scene = 'cave', at = [2, 2] }" +
                commands({"1000 1 teleport scene = 'cave', to = [3, 2]"}));
    story.run_to(20);
    CHECK(story.scene_of(bait).plan.row == "cave");
    CHECK(story.ticks(attack, 200) == Numbers{20});
    CHECK(story.actor(bait).hp == 1'000'000 - 20);
}

TEST_CASE("a player that dies in another scene comes back at its start") {
    Story story("scene.cave.size = 9\nspawn.wolf.scene = 'cave'\nplayers.bait = { hp = 10, respawn_ms = 300 }" +
                commands({"500 1 teleport scene = 'cave', to = [5, 4]"}));
    story.run_to(99);
    CHECK(story.ticks(death, bait) == Numbers{10});
    CHECK(story.ticks(spawn, bait) == Numbers{1, 16});
    CHECK(story.scene_of(bait).plan.row == "yard");
    CHECK(story.actor(bait).cell == Cell{9, 4});
}

TEST_CASE("kill and spawn act on NPCs") {
    Story story("players.bait.count = 0" +
                commands({"200 100 spawn", "500 100 kill", "550 100 kill", "2000 100 spawn"}));
    story.run_to(50);
    CHECK(story.ticks(death, wolf) == Numbers{10});
    CHECK(story.states(wolf).at(1) == "11 death_action died");
    CHECK(story.ticks(spawn, wolf) == Numbers{1, 40});
}

TEST_CASE("an arrival past max_objects fails and is counted") {
    Story story("scene.cave = { size = 9, max_objects = 1 }\nspawn.wolf.scene = 'cave'" +
                commands({"100 1 teleport scene = 'cave', to = [1, 1]", "200 100 kill",
                          "1000 1 teleport scene = 'cave', to = [1, 1]", "2000 100 spawn"}));
    CHECK(story.run_to(19).scene_of(bait).plan.row == "yard");
    CHECK(story.run_to(50).scene_of(bait).plan.row == "cave");
    CHECK(story.ticks(spawn, wolf) == Numbers{1});
    CHECK(story.metric("refused_spawns") == Value(2));
}

TEST_CASE("a cooldown goes with a player to another scene") {
    Story story(armed_and_alone +
                "scene.cave.size = 9\nspawn.bat = { id = 200, npc = 1, scene = 'cave', at = [2, 2] }\n"
                "skill.bolt = { range = 9, cooldown_ms = 3000 }" +
                commands({"0 1 cast skill = 'bolt', target = 100", "500 1 teleport scene = 'cave', to = [3, 2]",
                          "1000 1 cast skill = 'bolt', target = 200"}));
    CHECK(story.run_to(70).ticks(attack, bait) == Numbers{1, 1 + 60});
}

} // namespace npcsim::testing::commands_test
