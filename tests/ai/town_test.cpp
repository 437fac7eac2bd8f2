#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::town_test {
namespace {

using enum EventKind;

const std::string ore = "npc.1 = { kind = 'gather', gather_ms = 2000, drops = ['ore'] }\ndrop.ore.items = [{ item = "
                        "'ore' }]\nspawn.wolf.respawn_ms = 5000\n"
                        "players.bait = { behavior = 'gather', at = [5, 4], walk_ms = 0 }\n";

} // namespace

TEST_CASE("a service NPC cannot be attacked and attacks nobody") {
    Story story("npc.1.kind = 'service'\nskill.nova = { target = 'self', radius = 9 }\nplayers.bait = { behavior = "
                "'hunt', attack_max = 50 }" +
                commands({"0 1 attack target = 100", "500 1 cast skill = 'nova'"}));
    CHECK(story.run_to(100).ticks(attack, bait).empty());
    CHECK(story.states(wolf).empty());
}

TEST_CASE("a visit puts a service NPC in chat until the visitor leaves") {
    Story story("npc.1.kind = 'service'" + commands({"0 1 visit target = 100", "5000 1 move to = [9, 4]"}));
    // Three steps bring the player within two cells, and one step takes it out again.
    CHECK(story.run_to(200).ticks(visit, bait) == Numbers{10});
    CHECK(story.states(wolf) == Texts{"11 chat visited", "101 idle guests_left"});
}

TEST_CASE("a trigger turns a service NPC into a fighter and back") {
    Story story("npc.1.kind = 'service'\nplayers.bait.at = [5, 4]\n"
                "trigger.a = { when = [{ condition = 'time', time = '1s' }], then = [{ action = 'set_kind', id = 100, "
                "kind = 'monster' }] }\n"
                "trigger.b = { when = [{ condition = 'time', time = '3s' }], then = [{ action = 'set_kind', id = 100, "
                "kind = 'service' }] }");
    CHECK(story.run_to(200).states(wolf) == Texts{"21 wander changed", "22 attack player_in_sight", "61 idle changed"});
    CHECK(story.ticks(attack, wolf) == Numbers{22, 42});
}

TEST_CASE("a gather NPC is harvested in gather_ms and goes through the death cycle") {
    Story story(ore);
    CHECK(story.run_to(150).ticks(gather, bait) == Numbers{41});
    CHECK(story.ticks(spawn, wolf) == Numbers{1, 41 + 4 + 100});
    CHECK(story.metric("pickups") == Value(1));
    CHECK(story.metric("kills") == Value(0));
}

TEST_CASE("damage interrupts a harvest") {
    Story story(ore + "npc.2 = { kind = 'gun', attack_min = 1, attack_max = 1, attack_ms = 1500, life_ms = 2000, "
                      "skills = ['shell'] }\n"
                      "skill.shell.radius = 5\nspawn.gun = { id = 200, npc = 2, at = [6, 4] }");
    REQUIRE(story.run_to(99).ticks(attack, 200) == Numbers{1, 31});
    CHECK(story.ticks(gather, bait) == Numbers{32 + 40});
}

TEST_CASE("a route bot follows its waypoints and visits the service NPCs at them") {
    Story story("npc.1.kind = 'service'\nplayers.bait = { behavior = 'route', waypoints = [[6, 4], [12, 4]], visit_ms "
                "= 1000 }");
    story.run_to(140);
    CHECK(Cells(story.cells(move, bait)).at(2) == Cell{6, 4});
    CHECK(story.cells(move, bait).at(8) == Cell{12, 4});
    CHECK(story.others(visit, bait) == Numbers{wolf, wolf});
    CHECK(story.ticks(move, bait).at(3) - story.ticks(visit, bait).at(0) >= 20);
}

} // namespace npcsim::testing::town_test
