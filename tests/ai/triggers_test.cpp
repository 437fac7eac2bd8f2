#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::triggers_test {
namespace {

using enum EventKind;

constexpr int nobody = -1;
const std::string toe_to_toe = "players.bait.at = [5, 4]\n";
const std::string no_wolf = "spawn.wolf.count = 0\n";

std::string rule(const std::string& name, const std::string& when, const std::string& then,
                 const std::string& rest = "") {
    return fmt::format("trigger.{} = {{ when = [{{ condition = {} }}], then = [{{ action = {} }}]{} }}\n", name, when,
                       then, rest);
}

/// The ticks in which a repeating trigger with this condition fires, during the first ten seconds.
Numbers firings(const std::string& when, const std::string& world, const std::string& rest = ", repeat = true") {
    return Story(rule("t", when, "'next_wave'", rest) + world).run_to(200).ticks(trigger, nobody);
}

std::string at_one_second(const std::string& then) { return rule("t", "'time', time = '1s'", then); }

} // namespace

TEST_CASE("a trigger fires once or each time or every so often") {
    const std::string in_and_out = no_wolf + commands({"1000 1 teleport to = [1, 1]", "2000 1 teleport to = [3, 1]",
                                                       "3000 1 teleport to = [2, 2]", "4000 1 logout"});
    CHECK(firings("'player_enters', area = [0, 0, 3, 3]", in_and_out, "") == Numbers{20});
    CHECK(firings("'player_enters', area = [0, 0, 3, 3]", in_and_out) == Numbers{20, 60});
    CHECK(firings("'player_leaves', area = [0, 0, 3, 3]", in_and_out) == Numbers{40, 80});
    CHECK(firings("'time', time = '2s'", "") == Numbers{40});
    CHECK(firings("'time', time = '2s'", "", ", every_ms = 3000") == Numbers{40, 100, 160});
}

TEST_CASE("conditions on hit points and deaths and parties") {
    const std::string frail = "players.bait = { at = [5, 4], hp = 40, party = 'p', count = 2 }\n";
    CHECK(firings("'hp_below', id = 1, percent = 50", frail) == Numbers{42}); // 20 of 40 is not below half
    CHECK(firings("'party_dead', party = 'p'", frail) == Numbers{142});
    // A life of 20 ticks, 4 of the death cycle and a wait of 1.
    CHECK(firings("'dead', npc = 1, count = 3", "npc.1.life_ms = 1000\nspawn.wolf.respawn_ms = 50") ==
          Numbers{21 + 2 * 25, 21 + 5 * 25});
}

TEST_CASE("all of a trigger's conditions must hold and variables join triggers") {
    const std::string counter =
        rule("count", "'time', time = '1s'", "'set_variable', variable = 'n', add = 2", ", every_ms = 1000");
    Story story(
        counter + rule("six", "'variable', variable = 'n', equals = 6", "'set_variable', variable = 'm', value = -1") +
        rule("late", "'variable', variable = 'm', max = -1 }, { condition = 'variable', variable = 'n', min = 9",
             "'win'"));
    CHECK(story.run_to(200).metric("duration_ms") == Value(5050));
}

TEST_CASE("a wave is cleared when its NPCs are dead") {
    Story story(no_wolf + "npc.1.life_ms = 2000\n" +
                at_one_second("'next_wave' }, { action = 'spawn', spawn = 'wolf', count = 3") +
                rule("u", "'wave_cleared', wave = 1", "'next_wave' }, { action = 'spawn', npc = 1, at = [20, 20]") +
                rule("v", "'wave_cleared', wave = 2", "'win'"));
    CHECK(story.run_to(200).ticks(wave, nobody) == Numbers{20, 60});
    CHECK(story.ticks(outcome, nobody) == Numbers{100});
    CHECK(story.metric("spawns") == Value(4));
}

TEST_CASE("win and lose end the run and a timeout is neither") {
    Story won(toe_to_toe + at_one_second("'win'"));
    CHECK(won.run_to(200).ticks(attack, wolf) == Numbers{2});
    CHECK(won.metric("win_rate") == Value(1));
    CHECK(Story(at_one_second("'lose'")).run_to(200).metric("loss_rate") == Value(1));
    Story open(at_one_second("'win'"));
    CHECK(open.run_to(19).metric("win_rate") == Value(0));
    CHECK(open.metric("timeout_rate") == Value(1));
}

TEST_CASE("a win in one scene stops the others in the same tick") {
    Story story(toe_to_toe + "scene.cave.size = 5\n" +
                rule("t", "'time', time = '1100ms'", "'win'", ", scene = 'cave'"));
    CHECK(story.run_to(200).ticks(attack, wolf) == Numbers{2, 22});
}

TEST_CASE("despawn removes an NPC for good and spawn brings it back") {
    Story story("spawn.wolf.respawn_ms = 100\n" + at_one_second("'despawn', npc = 1") +
                rule("u", "'time', time = '5s'", "'spawn', id = 100"));
    CHECK(story.run_to(200).ticks(spawn, wolf) == Numbers{1, 100});
    CHECK(story.ticks(recycle, wolf) == Numbers{24});
}

TEST_CASE("a trigger changes an NPC's profile or faction in mid-fight") {
    CHECK(Story(toe_to_toe + "ai.meek.fight = 'none'\n" + at_one_second("'set_ai', id = 100, ai = 'meek'"))
              .run_to(99)
              .ticks(attack, wolf) == Numbers{2});
    CHECK(Story(toe_to_toe + at_one_second("'set_faction', id = 100, faction = 'players'"))
              .run_to(99)
              .ticks(attack, wolf) == Numbers{2});
}

TEST_CASE("a trigger makes an NPC cast or hate or flee") {
    CHECK(Story(toe_to_toe + "skill.roar.power_percent = 500\n" + at_one_second("'cast', id = 100, skill = 'roar'"))
              .run_to(22)
              .amounts(attack, wolf) == Numbers{10, 50, 10});
    CHECK(
        Story(toe_to_toe + at_one_second("'add_hate', id = 100, target = 1, value = 7")).run_to(20).hate(wolf, bait) ==
        57);
    CHECK(Story(toe_to_toe + at_one_second("'flee', id = 100")).run_to(21).actor(wolf).state == State::flee);
}

TEST_CASE("a win and a loss in one tick are a win in either order") {
    CHECK(Story(at_one_second("'win' }, { action = 'lose'")).run_to(20).metric("win_rate") == Value(1));
    CHECK(Story(at_one_second("'lose' }, { action = 'win'")).run_to(20).metric("win_rate") == Value(1));
}

TEST_CASE("a player who entered while another condition failed does not enter when that comes true") {
    const std::string in_out_in = no_wolf + commands({"1000 1 teleport to = [1, 1]", "3000 1 teleport to = [9, 9]",
                                                      "4000 1 teleport to = [1, 1]"});
    CHECK(firings("'time', time = '2s' }, { condition = 'player_enters', area = [0, 0, 3, 3]", in_out_in) ==
          Numbers{80});
}

} // namespace npcsim::testing::triggers_test
