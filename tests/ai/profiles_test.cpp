#include "support/catch.hpp"
#include "support/story.hpp"

#include <set>

namespace npcsim::testing::profiles_test {
namespace {

using enum EventKind;

const std::string alone = "players.bait.count = 0\n";

/// A sturdy wolf that only fights back, and armed players in its range. Player 3 is the nearest, and 2 the weakest.
const std::string three_foes =
    "npc.1 = { hp = 100000, attack_range = 6 }\nai.classic.aggressive = false\nskill.poke.range = 9\n"
    "skill.heavy = { range = 9, hate_percent = 5000 }\n"
    "players.bait = { at = [9, 4], attack_min = 10, attack_max = 10 }\n"
    "players.weak = { base = 'bait', id = 2, at = [8, 4], hp = 500 }\n"
    "players.near = { base = 'bait', id = 3, at = [6, 4] }\nplayers.loud = { base = 'bait', id = 4 }\n";

std::string poke(int ms, int id, const char* skill = "poke") {
    return fmt::format("{} {} cast target = 100, skill = '{}'", ms, id, skill);
}

/// The bait runs off east as fast as the wolf follows.
const std::string bait_runs = commands({"0 1 move to = [39, 4]"});

} // namespace

TEST_CASE("the built-in profiles have the dictionary's numbers") {
    const Texts names{"classic", "fierce", "conservative", "brave", "cowardly", "loyal"};
    for (std::size_t number = 0; number < names.size(); ++number) {
        CHECK(Story(fmt::format("npc.1.ai = {}", number)).run_to(1).actor(wolf).role->ai->row == names[number]);
    }
    CHECK(Story("npc.1.ai = 1\nai.mine.number = 1").run_to(1).actor(wolf).role->ai->row == "mine");
}

TEST_CASE("fierce roams and fights tactically and conservative only fights back and walks home") {
    const Story fierce("npc.1.ai = 'fierce'");
    const Profile& ai = *fierce.scenario.content->spawn_of(actor_id(wolf))->role->ai;
    CHECK(std::tuple(ai.peace, ai.fight, ai.target, ai.skill, ai.leash) ==
          std::tuple(Peace::roam, Fight::tactical, Targeting::nearest, SkillChoice::best, Leash::engage));

    Story story("npc.1.ai = 'conservative'\nskill.poke.range = 9\nplayers.bait = { attack_min = 1, attack_max = 1 }" +
                commands({poke(1000, 1), "3000 1 logout"}));
    CHECK(story.run_to(99).states(wolf) ==
          Texts{"1 roam awake", "21 chase has_enemy", "34 attack in_range", "60 return no_enemy", "67 roam at_home"});
}

TEST_CASE("a cowardly NPC without its own flee_percent flees at half and a brave one never") {
    const std::string hit =
        "skill.poke.range = 9\nplayers.bait = { attack_min = 51, attack_max = 51 }" + commands({poke(500, 1)});
    CHECK(Story("npc.1.ai = 'cowardly'\n" + hit).run_to(11).actor(wolf).state == State::flee);
    CHECK(Story("npc.1 = { ai = 'cowardly', flee_percent = 10 }\n" + hit).run_to(11).actor(wolf).state == State::chase);
    CHECK(Story("npc.1 = { ai = 'brave', flee_percent = 90 }\n" + hit).run_to(11).actor(wolf).state == State::chase);
}

TEST_CASE("an NPC that wakes near players is dormant outside their nine screens") {
    // Screens are 13 wide: from x = 26 the view starts at 13, and from x = 25 at 0.
    Story story("ai.classic.wake = 'near_players'\nnpc.1.wander_radius = 3\nplayers.bait.at = [26, 4]" +
                commands({"10000 1 teleport to = [25, 4]", "11000 1 teleport to = [39, 4]"}));
    CHECK(story.run_to(199).ticks(move, wolf).empty());
    CHECK(story.run_to(400).states(wolf) == Texts{"200 wander player_near", "220 dormant no_player_near"});
}

TEST_CASE("a dormant NPC wakes when it has an enemy") {
    Story story(
        "ai.classic.wake = 'near_players'\nskill.poke.range = 40\nplayers.bait = { at = [39, 4], attack_max = 1 }" +
        commands({poke(500, 1)}));
    CHECK(story.run_to(12).states(wolf) == Texts{"11 wander has_enemy", "12 chase has_enemy"});
}

TEST_CASE("roaming walks cell by cell within its radius and stands in between") {
    Story story(alone +
                "ai.classic.peace = 'roam'\nnpc.1 = { wander_radius = 4, stand_ms = 1000 }\nspawn.wolf.at = [20, 20]");
    Cell last{20, 20};
    std::set<std::int64_t> gaps;
    std::int64_t last_tick = 0;
    for (const Event& step : story.run_to(3000).events(move, wolf)) {
        CHECK(distance(std::exchange(last, step.cell), step.cell) == 1);
        CHECK(within(step.cell, {20, 20}, 5)); // a path between two cells of the circle may cut a corner of it
        if (last_tick != 0) gaps.insert(step.tick.n - last_tick);
        last_tick = step.tick.n;
    }
    CHECK(gaps == std::set<std::int64_t>{8, 8 + 20});
}

TEST_CASE("a patrol goes to its nearest waypoint and then round in order") {
    Story story(alone + "ai.classic.peace = 'patrol'\nspawn.wolf.waypoints = [[8, 4], [6, 4], [6, 6]]");
    CHECK(story.run_to(60).cells(move, wolf) == Cells{{5, 4}, {6, 4}, {6, 5}, {6, 6}, {7, 5}, {8, 4}, {7, 4}, {6, 4}});
}

TEST_CASE("a patrol returns to where it broke off") {
    Story story("ai.classic.peace = 'patrol'\nspawn.wolf.waypoints = [[5, 4], [30, 4]]\nplayers.bait.at = [16, 4]" +
                commands({"4000 1 logout"}));
    CHECK(story.run_to(79).actor(wolf).cell == Cell{15, 4});
    CHECK(story.run_to(80).actor(wolf).cell == Cell{10, 4}); // six cells from the bait
}

TEST_CASE("an NPC that stands never moves at peace") {
    Story story(alone + "ai.classic.peace = 'stand'\nnpc.1.wander_radius = 5");
    CHECK(story.run_to(2000).ticks(move, wolf).empty());
    CHECK(story.states(wolf) == Texts{"1 stand awake"});
}

TEST_CASE("followers keep defence slots of their own at their master") {
    Story story("spawn.wolf = { ai = 'loyal', master = 1, count = 3 }" + commands({"0 1 move to = [20, 20]"}));
    story.run_to(200);
    std::set<std::pair<int, int>> cells;
    for (const int id : {100, 101, 102}) {
        CHECK(distance(story.actor(id).cell, {20, 20}) == 1);
        cells.emplace(story.actor(id).cell.x, story.actor(id).cell.y);
    }
    CHECK(cells.size() == 3);
}

TEST_CASE("each way to choose a target picks its own") {
    const auto target_by = [](const std::string& choice) {
        Story story(three_foes + "ai.classic.target = '" + choice + "'" +
                    commands({poke(0, 1), poke(100, 2), poke(200, 3), poke(300, 4, "heavy")}));
        return number_of(story.run_to(10).actor(wolf).target);
    };
    CHECK(target_by("first") == 1);
    CHECK(target_by("weakest") == 2);
    CHECK(target_by("nearest") == 3);
    CHECK(target_by("hate") == 4);
}

TEST_CASE("two attackers with equal hate never make the target flip") {
    for (const std::string choice : {"hate", "first", "nearest", "weakest"}) {
        Story story(
            "npc.1 = { hp = 100000, attack_max = 0, attack_min = 0 }\nai.classic.target = '" + choice +
            "'\nskill.even.hate_percent = 600\n"
            "players.bait = { at = [5, 4], count = 2, attack_min = 10, attack_max = 10 }\nskill.poke = {}" +
            commands({poke(0, 1), poke(0, 2, "even"), "100 1 attack target = 100", "100 2 attack target = 100"}));
        for (std::uint32_t tick = 2; tick < 200; ++tick) {
            story.run_to(tick);
            REQUIRE(story.hate(wolf, 1) == story.hate(wolf, 2));
            REQUIRE(story.actor(wolf).target == ActorId{1});
        }
    }
}

TEST_CASE("a profile that does not fight neither starts nor answers one") {
    Story story(three_foes + "ai.classic.fight = 'none'" + commands({poke(0, 1)}));
    CHECK(story.run_to(100).states(wolf) == Texts{"1 wander awake"});
    CHECK(story.actor(wolf).hp == 100'000 - 10);
}

TEST_CASE("any type shells with the artillery profile") {
    Story story(alone + "ai.classic.fight = 'artillery'");
    CHECK(story.run_to(41).ticks(shell, wolf) == Numbers{1, 21, 41});
    CHECK(story.metric("shells.npc.1") == Value(3));
}

TEST_CASE("the leash engage is measured from where the fight began") {
    const auto furthest = [](const std::string& leash) {
        // The wolf patrols to (8, 4), where a trigger gives it an enemy and the leash under test.
        Story story(
            "npc.1 = { pursue_radius = 10, wander_radius = 4 }\nspawn.wolf.waypoints = [[8, 4]]\nplayers.bait.at = "
            "[14, 4]\n"
            "ai.patrol = { peace = 'patrol', aggressive = false }\nspawn.wolf.ai = 'patrol'\nai.then.leash = '" +
            leash +
            "'\n"
            "trigger.t = { when = [{ condition = 'time', time = '3s' }], then = [{ action = 'add_hate', id = 100, "
            "target = 1, value = 1 }, "
            "{ action = 'set_ai', id = 100, ai = 'then' }] }" +
            commands({"3100 1 move to = [39, 4]"}));
        int x = 0;
        for (const Cell cell : story.run_to(200).cells(move, wolf)) x = std::max<int>(x, cell.x);
        return x;
    };
    CHECK(furthest("home") == 4 + 10);
    CHECK(furthest("engage") == 8 + 10);
}

TEST_CASE("the leash region bounds wandering and a chase may go ten cells beyond it") {
    const std::string region =
        "ai.classic.leash = 'region'\nspawn.wolf.region = [3, 3, 3, 2]\nnpc.1.pursue_radius = 2\n";
    Story stroll(region + alone + "npc.1.wander_radius = 9");
    const Cells cells = stroll.run_to(5000).cells(move, wolf);
    REQUIRE(cells.size() > 5);
    for (const Cell cell : cells) CHECK(Rect{3, 3, 5, 4}.contains(cell));

    Story chase(region + bait_runs);
    const Cells way = chase.run_to(99).cells(move, wolf);
    CHECK(Cells(way.end() - 2, way.end()) == Cells{{5 + 10 + 1, 4}, {4, 4}});
}

TEST_CASE("a chase longer than pursue_ms ends in a return") {
    Story story("ai.classic.pursue_ms = 1000" + bait_runs);
    CHECK(story.run_to(30).states(wolf).at(2) == "22 return pursuit_timeout");
    CHECK(story.metric("leashes") == Value(1));
}

TEST_CASE("walking home goes at five times walking speed") {
    Story story(
        "ai.classic.return_by = 'walk'\nnpc.1 = { pursue_radius = 5, walk_ms = 500 }\nplayers.bait.at = [8, 4]" +
        bait_runs);
    // Five steps of 4 ticks out, and five of 2 back.
    CHECK(story.run_to(40).ticks(move, wolf) == Numbers{2, 6, 10, 14, 18, 22, 24, 26, 28, 30});
    CHECK(story.actor(wolf).cell == Cell{4, 4});
}

TEST_CASE("an NPC that cannot walk appears at home instead") {
    Story story("ai.classic.return_by = 'walk'\nnpc.1 = { pursue_radius = 5, walk_ms = 0 }\nplayers.bait.at = [8, 4]" +
                bait_runs);
    CHECK(story.run_to(18).actor(wolf).cell == Cell{9, 4});
    CHECK(story.run_to(19).actor(wolf).cell == Cell{4, 4});
}

TEST_CASE("an NPC that is hit on its way home leaves nobody in combat") {
    Story story("ai.classic = { return_by = 'walk', aggressive = false }\nnpc.1 = { pursue_radius = 5, walk_ms = 2000 "
                "}\nskill.poke.range = 30\n"
                "players.bait = { at = [20, 4], attack_min = 1, attack_max = 1 }" +
                commands({poke(0, 1), poke(1500, 1)}));
    REQUIRE(story.run_to(30).actor(wolf).state == State::walk_home);
    CHECK(story.actor(wolf).hp == 98);
    CHECK(story.hate(wolf, bait) == -1);
    CHECK(story.run_to(200).actor(wolf).state == State::wander);
    CHECK(story.hate(wolf, bait) == -1);
    CHECK(story.hate(bait, wolf) == -1);
    CHECK(story.actor(bait).state == State::stand);
}

TEST_CASE("an archer on an island cannot kill a monster that heals on return") {
    const Drawing island{"w....#...", ".....#.b.", ".....#..."};
    const std::string archer = "players.bait = { behavior = 'hunt', attack_range = 9, alert_radius = 9, attack_min = "
                               "30, attack_max = 30, attack_ms = 50 }\n";
    for (const char* way : {"ai.classic.return_by = 'teleport'\n", "ai.classic.return_by = 'walk'\n"}) {
        Story healing(archer + way + "ai.classic.heal_on_return = true", island);
        CHECK(healing.run_to(2000).metric("kills") == Value(0));
        CHECK(healing.metric("damage_dealt").integer() > 0);
        Texts volleys;
        for (int ms = 0; ms < 2000; ms += 100) volleys.push_back(fmt::format("{} 1 attack target = 100", ms));
        Story stubborn(archer + way + "ai.classic.heal_on_return = true" + commands(volleys), island);
        CHECK(stubborn.run_to(100).metric("kills") == Value(0));
        CHECK(stubborn.metric("damage_dealt").integer() > 500);
        CHECK(Story(archer + way, island).run_to(2000).metric("free_kills") == Value(1));
    }
}

TEST_CASE("an NPC that dies on its way home is not healed by its return") {
    Story story("ai.classic = { return_by = 'walk', heal_on_return = true }\nnpc.1.pursue_radius = 5\nplayers.bait.at "
                "= [8, 4]" +
                commands({"0 1 move to = [39, 4]", "1100 100 kill"}));
    REQUIRE(story.run_to(21).actor(wolf).state == State::walk_home);
    CHECK(story.run_to(30).actor(wolf).hp == 0);
}

TEST_CASE("min_state_ms holds a state unless the NPC is hurt at peace") {
    // Each state lasts 30 ticks, though the bait is in sight from the start and in range after 13.
    CHECK(Story("ai.classic.min_state_ms = 1500").run_to(99).states(wolf) ==
          Texts{"31 wander awake", "61 chase player_in_sight", "91 attack in_range"});
    Story hurt(three_foes + "ai.classic.min_state_ms = 1500" + commands({poke(2000, 1)}));
    CHECK(hurt.run_to(50).states(wolf).at(1) == "41 attack has_enemy");
}

TEST_CASE("a large NPC does not slip diagonally between two blocked cells") {
    const Drawing corner{"...#...", "..w#...", "###b...", "......."};
    for (const char* ai : {"'classic'", "'fierce'"}) {
        Story story(std::string("npc.1 = { size = 2, wander_radius = 6, attack_range = 0, flee_percent = 100, ai = ") +
                        ai +
                        " }\n"
                        "players.bait = { attack_min = 1, attack_max = 1, behavior = 'hunt' }",
                    corner);
        for (const Cell cell : story.run_to(3000).cells(move, wolf)) CHECK(Rect{0, 0, 2, 1}.contains(cell));
        CHECK(Rect{0, 0, 2, 1}.contains(story.actor(wolf).cell));
    }
    Story detour("npc.1 = { size = 1, attack_range = 0, ai = 'fierce' }", {".....", ".w#..", ".#b..", "....."});
    CHECK(detour.run_to(2).ticks(attack, wolf).empty()); // not even an attack goes through the gap
    Cell last{1, 1};
    const Grid& grid = detour.scene_of(wolf).grid;
    for (const Cell cell : detour.run_to(60).cells(move, wolf)) CHECK(grid.can_step(std::exchange(last, cell), cell));
    CHECK_FALSE(detour.ticks(attack, wolf).empty());
}

TEST_CASE("neither a stun nor a passive profile lets an archer on an island kill a monster that heals on return") {
    const std::string archer =
        "ai.classic.heal_on_return = true\nskill.daze.status = 'dazed'\nstatus.dazed = { effect = 'stun', duration_ms "
        "= 9000 }\n"
        "players.bait = { behavior = 'hunt', attack_range = 9, alert_radius = 9, attack_min = 30, attack_max = 30 }\n";
    for (const char* trick :
         {"players.'*'.skills = ['daze']", "ai.classic.fight = 'none'", "ai.classic.min_state_ms = 9000"}) {
        Story story(archer + trick, {"w....#...", ".....#.b.", ".....#..."});
        CHECK(story.run_to(600).metric("kills") == Value(0));
        CHECK(story.metric("damage_dealt").integer() > 0);
    }
}

TEST_CASE("a gun may be dormant too") {
    Story story("ai.classic.wake = 'near_players'\nnpc.1.kind = 'gun'\nplayers.bait.at = [39, 4]" +
                commands({"2000 1 teleport to = [9, 4]", "3500 1 logout"}));
    CHECK(story.run_to(200).ticks(shell, wolf) == Numbers{40, 60});
}

} // namespace npcsim::testing::profiles_test
