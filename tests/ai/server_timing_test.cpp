#include "support/catch.hpp"
#include "support/story.hpp"

#include <set>

namespace npcsim::testing::server_timing_test {
namespace {

using enum EventKind;

const std::string own_profile = "npc.1.ai = 'own'\n";
const std::string beside = "players.bait.at = [5, 4]\n";

/// The bait shoots once, in tick 1, and the shot lands in tick `lands`.
std::string one_shot(int lands) {
    return fmt::format("players.bait.behavior = 'hunt'\nplayers.bait.walk_ms = 0\nplayers.bait.attack_min = "
                       "1\nplayers.bait.attack_max = 1\n"
                       "players.bait.attack_ms = 99000\nplayers.bait.attack_range = 9\nplayers.bait.impact_ms = {}\n",
                       (lands - 1) * 50);
}

} // namespace

TEST_CASE("with think_ms, NPCs start a fight together, between one and two periods after they spawn") {
    std::set<std::int64_t> first_steps;
    for (int seed = 1; seed <= 50; ++seed) {
        Story story(fmt::format("seed = {}\nai.own.think_ms = 200\nspawn.wolf.count = 2\n", seed) + own_profile);
        story.run_to(9);
        CHECK(story.ticks(move, wolf) == story.ticks(move, wolf + 1));
        first_steps.insert(story.ticks(move, wolf).at(0));
    }
    CHECK(first_steps == std::set<std::int64_t>{5, 6, 7, 8});
}

TEST_CASE("with think_ms, the turn after a skill waits for a think, and the turn after a basic attack does not") {
    Story story(own_profile + beside +
                "ai.own.think_ms = 300\nskill.a = { recover_ms = 350, cooldown_ms = 99000 }\nnpc.1.priority = [{ skill "
                "= 'a' }]");
    const Numbers ticks = story.run_to(50).ticks(attack, wolf);
    CHECK(ticks == Numbers{ticks.at(0), ticks.at(0) + 12, ticks.at(0) + 32});
}

TEST_CASE("provoked_by = damage lets an NPC sleep through misses") {
    const std::string misses =
        own_profile + one_shot(3) + "ai.own.aggressive = false\nnpc.1.avoid = 1\nplayers.bait.accuracy = 0\n";
    CHECK(Story(misses).run_to(9).hate(wolf, bait) > 0);
    CHECK(Story(misses + "ai.own.provoked_by = 'damage'").run_to(9).hate(wolf, bait) == -1);
    CHECK(Story(own_profile + one_shot(3) + "ai.own = { aggressive = false, provoked_by = 'damage' }")
              .run_to(9)
              .hate(wolf, bait) > 0);
}

TEST_CASE("with steps = arrive_at_end, a walker enters a cell and attacks only when its step is over") {
    Story story("rules.steps = 'arrive_at_end'");
    CHECK(story.run_to(30).ticks(move, wolf) == Numbers{5, 9, 13, 17});
    CHECK(story.ticks(attack, wolf) == Numbers{18});

    Story met("rules.steps = 'arrive_at_end'\n" + commands({"150 1 teleport to = [5, 5]"}));
    CHECK(met.run_to(10).ticks(attack, wolf) == Numbers{6});
}

TEST_CASE("diagonal_percent slows only diagonal steps") {
    CHECK(Story("rules.diagonal_percent = 150\nplayers.bait.at = [8, 8]").run_to(30).ticks(move, wolf) ==
          Numbers{2, 8, 14});
    CHECK(Story("rules.diagonal_percent = 150").run_to(30).ticks(move, wolf) == Numbers{2, 6, 10, 14});
}

TEST_CASE("a square range reaches its corners") {
    const std::string corner = "npc.1.attack_range = 3\nplayers.bait.at = [7, 7]\n";
    CHECK(Story(corner).run_to(9).ticks(move, wolf) == Numbers{2});
    CHECK(Story(corner + "npc.1.square_ranges = true").run_to(9).ticks(attack, wolf) == Numbers{2});
}

TEST_CASE("a flinch loses a step that is under half done, completes any other, and cannot follow a spawn at once") {
    const auto moves = [](int lands) {
        return Story("rules.steps = 'arrive_at_end'\nnpc.1.flinch_ms = 200\n" + one_shot(lands))
            .run_to(30)
            .ticks(move, wolf);
    };
    CHECK(moves(7) == Numbers{5, 15, 19, 23});
    CHECK(moves(8) == Numbers{5, 9, 16, 20});
    CHECK(moves(3) == Numbers{5, 9, 13, 17});
}

TEST_CASE("attack_hold_ms keeps an attacker from giving chase") {
    CHECK(Story(beside + "npc.1.attack_hold_ms = 500\n" + commands({"200 1 teleport to = [7, 4]"}))
              .run_to(30)
              .ticks(move, wolf) == Numbers{13, 17});
}

TEST_CASE("lock_ms holds back every skill but not the basic attack, which may also open the fight") {
    const std::string skills = beside +
                               "skill.a = { recover_ms = 100, lock_ms = 600 }\nskill.b = {}\nnpc.1.priority = [{ skill "
                               "= 'a' }, { skill = 'b' }]\n";
    Story story(skills);
    CHECK(story.run_to(30).ticks(attack, wolf) == Numbers{2, 4, 24, 26});
    CHECK(story.names(attack, wolf) == Texts{"a", "", "a", ""});
    CHECK(Story(skills + own_profile + "ai.own.opens_with_basic_attack = true").run_to(30).names(attack, wolf) ==
          Texts{"", "a", ""});
}

TEST_CASE("broken_cast_frees_turn lets the caster act in the next tick") {
    const std::string broken = beside + one_shot(7) +
                               "skill.a = { warmup_ms = 1000, recover_ms = 2000, lock_ms = 9000, cooldown_ms = 9000, "
                               "breaks_on_damage = true }\n"
                               "skill.b = {}\nnpc.1.priority = [{ skill = 'a' }, { skill = 'b' }]\n";
    CHECK(Story(broken).run_to(45).ticks(attack, wolf) == Numbers{42});
    Story freed(broken + "rules.broken_cast_frees_turn = true");
    CHECK(freed.run_to(20).ticks(attack, wolf) == Numbers{8});
    CHECK(freed.names(attack, wolf) == Texts{"b"});
}

TEST_CASE("with regen_step_ms, the first regeneration comes up to one step early") {
    std::set<std::uint32_t> healed_in;
    for (int seed = 1; seed <= 50; ++seed) {
        Story story(
            fmt::format("seed = {}\nrules.regen_step_ms = 200\nnpc.1.attack_ms = 99000\nplayers.bait.regen = 10\n",
                        seed) +
            beside);
        std::uint32_t tick = 2;
        while (story.run_to(tick).actor(bait).hp < 1'000'000) ++tick;
        healed_in.insert(tick);
    }
    CHECK(healed_in == std::set<std::uint32_t>{19, 20, 21, 22});
}

TEST_CASE("a strolling NPC stands first, and drifts away from home") {
    Story story(own_profile +
                "ai.own = { peace = 'stroll', aggressive = false, stroll_variance_ms = 500 }\nnpc.1.wander_radius = "
                "2\nnpc.1.stand_ms = 1000\n");
    const Numbers ticks = story.run_to(3000).ticks(move, wolf);
    CHECK(ticks.at(0) >= 21);
    CHECK(ticks.at(0) <= 31);
    CHECK(std::ranges::any_of(story.cells(move, wolf), [](Cell cell) { return distance(cell, {4, 4}) > 3; }));
}

TEST_CASE("leash = target ends a chase when the target is too far, and return_by = stay leaves the NPC there") {
    Story story(own_profile + "ai.own = { leash = 'target', return_by = 'stay' }\nnpc.1.pursue_radius = 6\n" +
                commands({"1000 1 teleport to = [14, 4]", "3000 1 teleport to = [20, 4]"}));
    story.run_to(80);
    CHECK(story.actor(wolf).cell == Cell{13, 4});
    CHECK(story.states(wolf).at(5) == "60 return leashed");
}

TEST_CASE("a profile can space out the tries of the priority list, in a chase and at peace") {
    const std::string skill =
        own_profile +
        "skill.a = { range = 9, recover_ms = 50 }\nskill.b = { target = 'self', recover_ms = 50, effects = [] }\n";
    CHECK(Story(skill + "ai.own.skill_every_steps = 2\nnpc.1.priority = [{ skill = 'a' }]")
              .run_to(14)
              .ticks(cast, wolf) == Numbers{10});
    CHECK(Story(skill + "ai.own = { aggressive = false, peace_skill_ms = 500 }\nnpc.1.priority = [{ skill = 'b', "
                        "target = 'self', when = 'peace' }]")
              .run_to(35)
              .ticks(cast, wolf) == Numbers{11, 21, 31});
}

TEST_CASE("weakest_other_ally passes over the caster") {
    Story story(
        one_shot(7) +
        "spawn.wolf.count = 2\nnpc.1.run_ms = 0\nskill.a = { target = 'ally', range = 5, cooldown_ms = 9000, "
        "heal = 1 }\n"
        "npc.1.priority = [{ skill = 'a', target = 'weakest_other_ally', when = 'always', if = 'hp < max_hp' }]");
    story.run_to(30);
    CHECK(story.others(cast, wolf) == Numbers{wolf + 1});
    CHECK(story.ticks(cast, wolf).at(0) > 7);
    CHECK(story.ticks(cast, wolf + 1).empty());
}

TEST_CASE("a placeholder takes its turn, does nothing, and is counted") {
    Story story(beside + "skill.a = { placeholder = true, cooldown_ms = 1500 }\nnpc.1.priority = [{ skill = 'a' }]");
    CHECK(story.run_to(50).ticks(attack, wolf) == Numbers{22});
    CHECK(story.metric("placeholder_casts.skill.a") == Value(2));
}

TEST_CASE("a skill at spawn with a recover_ms delays the first turn") {
    const std::string skill =
        beside + "npc.1.priority = [{ skill = 'a', when = 'spawn' }]\nskill.a = { target = 'self', effects = [] }\n";
    CHECK(Story(skill).run_to(15).ticks(attack, wolf) == Numbers{2});
    CHECK(Story(skill + "skill.'*'.recover_ms = 500").run_to(15).ticks(attack, wolf) == Numbers{11});
}

TEST_CASE("a type counts in the metrics only if something can summon it") {
    const std::string bestiary = "npc.2 = { priority = [{ skill = 'call', when = 'spawn' }] }\nnpc.3 = {}\n"
                                 "skill.call = { target = 'self', effects = [{ action = 'summon', npc = 3 }] }\n";
    CHECK(Story(bestiary).scenario.content->subjects.size() == 2); // the wolf and the bait
    CHECK(Story(bestiary + "spawn.wolf.npc = 2").run_to(2).metric("spawns.npc.3") == Value(1));
    CHECK(Story(bestiary + commands({"50 100 cast skill = 'call'"})).run_to(2).metric("spawns.npc.3") == Value(1));
}

} // namespace npcsim::testing::server_timing_test
