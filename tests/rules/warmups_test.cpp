#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::warmups_test {
namespace {

using enum EventKind;

/// The wolf begins one bolt of range 6 in tick 2, which is due in tick 22.
const std::string bolt = R"(
scene.cave.size = 9
npc.1.attack_range = 6
npc.1.attack_ms = 99000
npc.1.skills = ['bolt']
skill.bolt.warmup_ms = 1000
)";

/// The wolf has bitten the bait once when player 2 begins a heal of range 6 in tick 10, which is due in tick 30.
const std::string mend = "npc.1.attack_ms = 99000\nplayers.bait.at = [5, 4]\nplayers.priest = { id = 2, at = [5, 8] }\n"
                         "skill.mend = { target = 'ally', range = 6, heal = 5, warmup_ms = 1000 }\n";
const std::string cast_mend = "500 2 cast skill = 'mend', target = 1";

/// The wolf's fizzles, after checking that the bolt has either hit or fizzled.
Texts fizzles_of(const std::string& toml, const Drawing& drawing = {}) {
    Story story(bolt + toml, drawing);
    story.run_to(30);
    CHECK(story.ticks(attack, wolf).size() + story.fizzles(wolf).size() == 1);
    return story.fizzles(wolf);
}

} // namespace

TEST_CASE("a warm-up lands up to two cells beyond its range and fizzles further off") {
    CHECK(fizzles_of(commands({"500 1 teleport to = [12, 4]"})).empty());
    CHECK(fizzles_of(commands({"500 1 teleport to = [13, 4]"})) == Texts{"22 out_of_range"});
    CHECK(fizzles_of("npc.1.size = 1" + commands({"500 1 teleport to = [13, 4]"})).empty());
    CHECK(fizzles_of("skill.bolt.radius = 1" + commands({"500 1 teleport to = [13, 4]"})) == Texts{"22 out_of_range"});
}

TEST_CASE("a warm-up fizzles when its target has died or left even if the target is back") {
    const Texts gone{"22 target_gone"};
    CHECK(fizzles_of("players.bait.life_ms = 700") == gone);
    CHECK(fizzles_of("players.bait = { life_ms = 700, respawn_ms = 50 }") == gone);
    CHECK(fizzles_of(commands({"500 1 logout"})) == gone);
    CHECK(fizzles_of(commands({"500 1 logout", "600 1 login"})) == gone);
    CHECK(fizzles_of("players.bystander = { id = 2, scene = 'yard', at = [9, 4] }" +
                     commands({"500 1 teleport scene = 'cave', to = [1, 1]"})) == gone);
    CHECK(fizzles_of(commands(
              {"500 1 teleport scene = 'cave', to = [1, 1]", "600 1 teleport scene = 'yard', to = [9, 4]"})) == gone);
}

TEST_CASE("a warm-up fizzles in a safe zone and after its caster has changed") {
    CHECK(fizzles_of("scene.yard.safe = [[9, 5, 1, 1]]" + commands({"500 1 teleport to = [9, 5]"})) ==
          Texts{"22 safe_zone"});
    CHECK(fizzles_of(action_at(500, "'set_faction', id = 100, faction = 'players'")) == Texts{"22 target_gone"});
    CHECK(fizzles_of(action_at(500, "'set_kind', id = 100, kind = 'service'")) == Texts{"22 changed"});
}

TEST_CASE("only a tactical NPC needs a clear line when its warm-up lands") {
    const Drawing pillar{"w...b", ".#...", "....."};
    const std::string hides = commands({"500 1 teleport to = [2, 2]"});
    CHECK(fizzles_of("ai.classic.fight = 'tactical'" + hides, pillar) == Texts{"22 line_blocked"});
    CHECK(fizzles_of(hides, pillar).empty());
}

TEST_CASE("a warm-up on the ground lands wherever its target has gone") {
    Story story(bolt + "skill.bolt.target = 'ground'\nplayers.bystander = { id = 2, scene = 'yard', at = [9, 4] }" +
                commands({"500 1 logout"}));
    CHECK(story.run_to(30).others(attack, wolf) == Numbers{2});
    CHECK(story.fizzles(wolf).empty());

    Story gun(bolt + "npc.1.kind = 'gun'");
    CHECK(gun.run_to(30).ticks(shell, wolf) == Numbers{21});
}

TEST_CASE("an ordered cast has no range to keep but needs its target") {
    for (const char* skills : {"['bolt']", "[]"}) {
        const std::string far =
            fmt::format("players.bait.at = [30, 30]\nskill.bolt.warmup_ms = 1000\nnpc.1.skills = {}", skills);
        const std::string order = "100 100 cast skill = 'bolt', target = 1";
        CHECK(Story(far + commands({order})).run_to(30).ticks(attack, wolf) == Numbers{22});
        CHECK(Story(far + commands({order, "500 1 logout"})).run_to(30).fizzles(wolf) == Texts{"22 target_gone"});
    }
}

TEST_CASE("a player's warm-up fizzles when the player teleports out of range or into a safe zone") {
    const std::string mage =
        "ai.classic.aggressive = false\nscene.yard.safe = [[9, 5, 1, 1]]\nplayers.bait.attack_max = 5\n"
        "skill.bolt = { range = 6, warmup_ms = 1000 }\n";
    for (const std::string aim : {"target = 100", "to = [4, 4]"}) {
        const std::string cast = "0 1 cast skill = 'bolt', " + aim;
        CHECK(Story(mage + commands({cast})).run_to(30).ticks(attack, bait) == Numbers{21});
        CHECK(Story(mage + commands({cast, "500 1 teleport to = [30, 4]"})).run_to(30).fizzles(bait) ==
              Texts{"21 out_of_range"});
        CHECK(Story(mage + commands({cast, "500 1 teleport to = [9, 5]"})).run_to(30).fizzles(bait) ==
              Texts{"21 safe_zone"});
    }
}

TEST_CASE("a heal fizzles when its ally is out of range or gone or at full HP") {
    CHECK(Story(mend + commands({cast_mend})).run_to(30).ticks(heal, 2) == Numbers{30});
    CHECK(Story(mend + commands({cast_mend, "600 1 teleport to = [30, 4]"})).run_to(30).fizzles(2) ==
          Texts{"30 out_of_range"});
    CHECK(Story(mend + commands({cast_mend, "600 1 logout", "700 1 login"})).run_to(30).fizzles(2) ==
          Texts{"30 target_gone"});
    CHECK(Story(mend + "players.bait.regen = 10" + commands({cast_mend})).run_to(30).fizzles(2) ==
          Texts{"30 no_effect"});
}

TEST_CASE("a support skill fizzles when its ally has changed sides") {
    const std::string blessing = "players.bait.count = 0\nspawn.wolf.count = 2\nstatus.s.effect = 'haste'\n"
                                 "skill.bless = { target = 'ally', status = 's', warmup_ms = 1000 }" +
                                 commands({"0 100 cast skill = 'bless', target = 101"});
    CHECK(Story(blessing).run_to(30).ticks(status, 101) == Numbers{21});
    for (const int id : {100, 101})
        CHECK(Story(blessing + action_at(500, fmt::format("'set_faction', id = {}, faction = 'players'", id)))
                  .run_to(30)
                  .fizzles(wolf) == Texts{"21 target_gone"});
}

TEST_CASE("a summon fizzles when there is no longer room for it") {
    Story story("spawn.wolf.count = 0\nnpc.2 = {}\nskill.call = { target = 'self', summon.npc = 2, warmup_ms = 500 }" +
                commands({"0 1 cast skill = 'call'", "1000 1 cast skill = 'call'"}));
    CHECK(story.run_to(40).ticks(summon, bait) == Numbers{11});
    CHECK(story.fizzles(bait) == Texts{"31 no_effect"});
}

} // namespace npcsim::testing::warmups_test
