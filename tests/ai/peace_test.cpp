#include "support/catch.hpp"
#include "support/story.hpp"

#include <set>

namespace npcsim::testing::peace_test {

using enum EventKind;

TEST_CASE("without idle_ms the idle state ends at once") {
    CHECK(Story("players.bait.count = 0").run_to(50).states(wolf) == Texts{"1 wander awake"});
}

TEST_CASE("trap: the idle state lasts its whole time and then ends with chance 10 in 101 a tick") {
    constexpr int pack = 3000;
    Story story("players.bait.count = 0\nnpc.1.idle_ms = 1000\nspawn.wolf.count = 3000");
    story.run_to(23);
    std::map<std::int64_t, std::size_t> woke_at;
    for (int id = wolf; id < wolf + pack; ++id) {
        for (const std::int64_t tick : story.ticks(state, id)) ++woke_at[tick];
    }
    CHECK(woke_at.begin()->first == 21);
    CHECK(is_likely(woke_at[21], pack, 10.0 / 101));
    CHECK(is_likely(woke_at[23], pack, 10.0 / 101 * 91 / 101 * 91 / 101));
}

TEST_CASE("an idle NPC ignores a player until it is hurt") {
    Story story("npc.1.idle_ms = 60000\nplayers.bait = { at = [5, 4], attack_min = 1, attack_max = 1 }" +
                commands({"500 1 attack target = 100"}));
    CHECK(story.run_to(15).states(wolf) == Texts{"11 wander has_enemy", "12 attack has_enemy"});
}

TEST_CASE("a wander is one or two cells in a line and stays within its radius") {
    Story story("players.bait.count = 0\nspawn.wolf.at = [20, 20]\nnpc.1 = { wander_radius = 3, walk_ms = 100, "
                "stand_ms = 500 }");
    const std::vector<Event> moves = story.run_to(8000).events(move, wolf);
    std::set<std::pair<int, int>> kinds;
    for (std::size_t i = 1; i < moves.size(); ++i) {
        const Cell step = moves[i].cell - moves[i - 1].cell;
        kinds.emplace(step.x, step.y);
        REQUIRE((step.x == 0 || step.y == 0 || std::abs(step.x) == std::abs(step.y)));
        REQUIRE(distance(moves[i].cell, {20, 20}) <= 3);
        if (i + 1 == moves.size()) continue;
        const unsigned cells = std::max(std::abs(step.x), std::abs(step.y));
        REQUIRE((moves[i + 1].tick - moves[i].tick).n >= 2 * cells + 10);
    }
    CHECK(kinds.size() == 16);
}

TEST_CASE("a wander starts with chance 11 in 101 each time the move timer fires") {
    constexpr int pack = 4000;
    Story story("players.bait.count = 0\nspawn.wolf = { at = [20, 20], count = 4000 }\nnpc.1.wander_radius = 9");
    story.run_to(17);
    std::map<std::int64_t, std::size_t> first_moves;
    for (int id = wolf; id < wolf + pack; ++id) {
        if (const Numbers ticks = story.ticks(move, id); !ticks.empty()) ++first_moves[ticks.front()];
    }
    CHECK(first_moves.size() == 2);
    CHECK(is_likely(first_moves[9], pack, 11.0 / 101));
    CHECK(is_likely(first_moves[17], pack, 90.0 / 101 * 11 / 101));
}

TEST_CASE("trap: a wander checks both of its cells") {
    Story story("players.bait.count = 0\nnpc.1 = { wander_radius = 9, walk_ms = 50 }", {".#w.#.", "######"});
    const Cells visited = story.run_to(4000).cells(move, wolf);
    CHECK(visited.size() > 5);
    for (const Cell cell : visited) REQUIRE((cell == Cell{2, 0} || cell == Cell{3, 0}));
}

TEST_CASE("wander_radius 0 or walk_ms 0 never moves") {
    CHECK(Story("players.bait.count = 0").run_to(2000).ticks(move, wolf).empty());
    CHECK(Story("players.bait.count = 0\nnpc.1 = { wander_radius = 5, walk_ms = 0 }")
              .run_to(2000)
              .ticks(move, wolf)
              .empty());
}

TEST_CASE("an aggressive NPC attacks a player within its alert_radius and no further") {
    Story near("players.bait.at = [10, 4]");
    CHECK(near.run_to(2).states(wolf).back() == "2 chase player_in_sight");
    CHECK(near.hate(wolf, bait) == 50);
    CHECK(Story("players.bait.at = [11, 4]").run_to(99).states(wolf).size() == 1);
    CHECK(Story("players.bait.at = [5, 5]").run_to(2).states(wolf).back() == "2 attack player_in_sight");
}

TEST_CASE("an NPC that is not aggressive only fights back") {
    Story story("ai.classic.aggressive = false\nplayers.bait = { attack_range = 5, attack_min = 7, attack_max = 7 }" +
                commands({"1000 1 attack target = 100"}));
    CHECK(story.run_to(21).states(wolf) == Texts{"1 wander awake", "21 chase has_enemy"});
    CHECK(story.hate(wolf, bait) == 57);
}

TEST_CASE("an NPC takes the nearest player and of equally near ones the lowest id") {
    const std::string others = "players.near = { id = 7, at = [4, 7], count = 2 }";
    CHECK(Story(others).run_to(2).actor(wolf).target == ActorId{7});
}

TEST_CASE("an NPC answers its nearest attacker before a nearer bystander") {
    Story story("npc.1.idle_ms = 9000\nplayers.bystander = { id = 2, at = [5, 4] }\n"
                "players.bait = { behavior = 'hunt', attack_range = 9, attack_min = 1, attack_max = 1 }\n"
                "players.far = { base = 'bait', id = 3, at = [11, 4], attack_min = 9, attack_max = 9 }");
    CHECK(story.run_to(3).actor(wolf).target == ActorId{bait});
}

TEST_CASE("trap: a player in a safe zone does not hide a player further off") {
    Story story("scene.yard.safe = [[5, 4, 1, 1]]\nplayers.safe = { id = 2, at = [5, 4] }\nplayers.bait.at = [4, 9]");
    CHECK(story.run_to(2).actor(wolf).target == ActorId{bait});
}

TEST_CASE("trap: an NPC does not set out after a player that it cannot reach") {
    CHECK(Story("", {"w.#b"}).run_to(200).states(wolf).size() == 1);
    CHECK(Story("npc.1.run_ms = 0").run_to(200).states(wolf).size() == 1);
    CHECK(Story("npc.1.attack_range = 3", {"w.#b"}).run_to(2).states(wolf).back() == "2 attack player_in_sight");
}

TEST_CASE("an NPC ignores a player in sight who is beyond both its leash and its range") {
    CHECK(Story("npc.1.pursue_radius = 4").run_to(200).states(wolf).size() == 1);
    CHECK(Story("npc.1 = { pursue_radius = 0, attack_range = 5 }").run_to(41).ticks(attack, wolf) == Numbers{2, 22});
}

TEST_CASE("an NPC returns when it is hurt by an enemy that is not fightable") {
    Story story("players.bait = { behavior = 'hunt', attack_range = 5, attack_min = 1, attack_max = 1 }", {"w.#b"});
    CHECK(story.run_to(10).states(wolf) == Texts{"1 wander awake", "2 return enemy_out_of_reach", "3 wander at_home"});
    CHECK(story.hate(wolf, bait) == -1);
}

} // namespace npcsim::testing::peace_test
