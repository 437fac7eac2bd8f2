#include "support/catch.hpp"
#include "support/story.hpp"

#include <set>

namespace npcsim::testing::bots_test {
namespace {

using enum EventKind;

/// The bait is a hunter that kills a wolf with one hit and does not roam. Wolves only fight back.
const std::string deadly_hunter =
    "ai.classic.aggressive = false\nplayers.bait.behavior = 'hunt'\nplayers.bait.walk_ms = 0\n"
    "players.bait.attack_min = 100\nplayers.bait.attack_max = 100\n";

} // namespace

TEST_CASE("a standing player does nothing even under attack") {
    Story story("players.bait = { attack_min = 5, attack_max = 5 }");
    story.run_to(200);
    CHECK(story.ticks(move, bait).empty());
    CHECK(story.ticks(attack, bait).empty());
}

TEST_CASE("a roamer walks a step every walk_ms among the cells that it can reach") {
    Story story("spawn.wolf.count = 0\nplayers.bait.behavior = 'roam'", {"b..#...", "...#...", "...#..."});
    const std::vector<Event> moves = story.run_to(800).events(move, bait);
    REQUIRE(moves.size() == 100);
    std::set<int> visited;
    for (std::size_t i = 1; i < moves.size(); ++i) {
        REQUIRE((moves[i].tick - moves[i - 1].tick).n == 8);
        REQUIRE(distance(moves[i].cell, moves[i - 1].cell) == 1);
        visited.insert(moves[i].cell.y * 10 + moves[i].cell.x);
    }
    CHECK(visited == std::set{0, 1, 2, 10, 11, 12, 20, 21, 22});
}

TEST_CASE("a roamer's goals are within 20 cells") {
    Story story("spawn.wolf.count = 0\nscene.yard.size = 200\nplayers.bait = { behavior = 'roam', at = [100, 100], "
                "count = 90 }");
    story.run_to(1);
    int furthest = 0;
    for (int id = 1; id <= 90; ++id) {
        const Scene& scene = story.scene_of(id);
        furthest = std::max(furthest, distance({100, 100}, scene.cold_state(scene.find(story.actor(id).id)).aim));
    }
    CHECK(furthest == 20);
}

TEST_CASE("a roamer fights back but starts nothing") {
    const std::string roamer = "players.bait = { behavior = 'roam', attack_min = 50, attack_max = 50 }\n";
    CHECK(Story(roamer, {"w.b"}).run_to(200).metric("kills") == Value(1));
    CHECK(Story(roamer + "ai.classic.aggressive = false", {"w.b"}).run_to(200).ticks(attack, bait).empty());
}

TEST_CASE("a hunter runs to the nearest monster in sight and then to the next") {
    Story story(deadly_hunter +
                "spawn.near = { id = 200, npc = 1, at = [9, 7] }\nspawn.unseen = { id = 300, npc = 1, at = [30, 30] }");
    story.run_to(400);
    CHECK(story.others(attack, bait) == Numbers{200, wolf});
    CHECK(story.ticks(move, bait).at(1) == 5);
    CHECK(story.ticks(attack, bait).front() == 6);
}

TEST_CASE("a hunter passes over guns and what is not its prey and what it cannot reach") {
    CHECK(Story(deadly_hunter + "npc.1.kind = 'gun'").run_to(99).ticks(attack, bait).empty());
    CHECK(Story(deadly_hunter, {"w.#b"}).run_to(99).ticks(move, bait).empty());
    Story picky(deadly_hunter +
                "players.bait.prey = [2]\nnpc.2.wander_radius = 0\nspawn.deer = { id = 200, npc = 2, at = [15, 4] }");
    CHECK(picky.run_to(300).others(attack, bait) == Numbers{200});
}

TEST_CASE("a hunter keeps its target and then takes its attackers first") {
    // The archer opens fire during the first fight, so the hunter attacks it next, before the nearer wolf.
    Story story(deadly_hunter + "ai.keen.aggressive = true\nspawn.first = { id = 50, npc = 2, at = [10, 4] }\nnpc.2 = "
                                "{ hp = 300, wander_radius = 0 }\n"
                                "npc.3 = { attack_range = 7, attack_max = 1, wander_radius = 0, ai = 'keen' "
                                "}\nspawn.archer = { id = 60, npc = 3, at = [16, 4] }");
    CHECK(story.run_to(400).others(attack, bait) == Numbers{50, 50, 50, 60});
    CHECK(story.ticks(attack, 60).front() < story.ticks(death, 50).front());
}

TEST_CASE("a hunter lets go of a target that leaves its sight") {
    Story story("npc.1 = { hp = 1000, flee_percent = 100, run_ms = 50 }\nai.classic.aggressive = false\n"
                "players.bait = { behavior = 'hunt', attack_min = 1, attack_max = 1, alert_radius = 4, run_ms = 2000 }",
                {"bw................"});
    CHECK(story.run_to(3).actor(bait).target == ActorId{wolf});
    CHECK(story.run_to(12).actor(bait).target == ActorId::none);
}

TEST_CASE("a hunter picks up its own kills' drops before it hunts on") {
    const std::string loot =
        deadly_hunter +
        "players.bait.attack_range = 6\nnpc.1.drops = ['pelt']\ndrop.pelt.items = [{ item = 'pelt', count = 2 }]\n";
    Story story(loot + "players.bait.attack_ms = 50\nspawn.next = { id = 200, npc = 1, at = [9, 10] }\nplayers.idler = "
                       "{ id = 2, at = [4, 4] }");
    story.run_to(200);
    CHECK(story.cells(move, bait).at(3) == Cell{5, 4});
    CHECK(story.ticks(pickup, bait).front() < story.ticks(attack, bait).at(1));
    CHECK(story.metric("pickups.players.bait") == Value(4));
    CHECK(story.scene_of(bait).items().empty());

    SECTION("unless they are gone first") {
        Story late(loot + "rules.item_life_ms = 300");
        CHECK(late.run_to(8).scene_of(bait).items().empty() == false);
        CHECK(late.run_to(9).scene_of(bait).items().empty());
        CHECK(late.run_to(200).metric("pickups") == Value(0));
    }
}

TEST_CASE("a hunter rests from below rest_percent until it is full") {
    // The wolf's one bite takes the hunter from 100 HP to 40. The hunter kills in tick 21, and regains 20 a second from
    // tick 22.
    const std::string wounded =
        "npc.1 = { hp = 200, attack_min = 60, attack_max = 60, attack_ms = 99000 }\nspawn.wolf.at = [8, 4]\n"
        "npc.2 = { wander_radius = 0, ai = 'calm' }\nai.calm.aggressive = false\nspawn.next = { id = 200, npc = 2, at "
        "= [11, 4] }\n"
        "[players.bait]\nbehavior = 'hunt'\nhp = 100\nattack_min = 100\nattack_max = 100\nattack_range = 2\n";
    CHECK(Story(wounded + "rest_percent = 41\nrest_regen = 20").run_to(100).ticks(attack, bait) == Numbers{1, 21, 83});
    CHECK(Story(wounded + "rest_percent = 40\nrest_regen = 20").run_to(100).ticks(attack, bait) == Numbers{1, 21, 41});
    CHECK(Story(wounded + "rest_percent = 41").run_to(100).ticks(attack, bait) == Numbers{1, 21, 41});
}

TEST_CASE("a dead player comes back at its start after respawn_ms or never") {
    Story story("players.bait = { hp = 10, respawn_ms = 2000, at = [20, 4], spread = 2 }" +
                commands({"0 1 teleport to = [5, 4]"}));
    story.run_to(100);
    CHECK(story.ticks(death, bait) == Numbers{2});
    CHECK(story.ticks(spawn, bait) == Numbers{1, 42});
    CHECK(story.cells(spawn, bait).front() == story.cells(spawn, bait).back());
    CHECK(story.actor(bait).hp == 10);
    CHECK(Story("players.bait.hp = 10").run_to(500).ticks(spawn, bait) == Numbers{1});
}

TEST_CASE("a hunter that was told to stop still knows its drops when it resumes") {
    Story story(deadly_hunter +
                "players.bait.attack_range = 6\nnpc.1.drops = ['pelt']\ndrop.pelt.items = [{ item = 'pelt' }]" +
                commands({"250 1 stop", "1000 1 resume"}));
    CHECK(story.run_to(19).metric("drops") == Value(1));
    CHECK(story.run_to(60).metric("pickups") == Value(1));
}

} // namespace npcsim::testing::bots_test
