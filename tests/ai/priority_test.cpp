#include "support/catch.hpp"
#include "support/story.hpp"

#include <set>

namespace npcsim::testing::priority_test {
namespace {

using enum EventKind;

/// The wolf is beside the bait, and has turns in ticks 2, 22, 42 and so on.
std::string wolf_with(const std::string& entries) {
    return "players.bait.at = [5, 4]\nskill.a.range = 9\nskill.b.range = 9\nnpc.1.priority = [" + entries + "]\n";
}

/// The bait hunts a wolf that stands beside it and outlasts it.
std::string hunter_with(const std::string& entries) {
    return "npc.1.hp = 1000000\nplayers.bait.at = [5, 4]\nplayers.bait.behavior = 'hunt'\nplayers.bait.attack_min = 1\n"
           "players.bait.attack_max = 1\nplayers.bait.priority = [" +
           entries + "]\n";
}

/// The wolf begins a warm-up of a second in ticks 2, 62, 122 and so on, and the bait can kick.
const std::string casting_wolf = "npc.1.priority = [{ skill = 'doom' }]\nskill.doom = { warmup_ms = 1000, cooldown_ms "
                                 "= 3000 }\nskill.kick = { off_turn = true, effects = [{ action = 'interrupt' }] }\n";

const std::string crowd = "players.near = { id = 2, at = [6, 4], hp = 1000000 }\n"
                          "players.far = { id = 3, at = [9, 4], hp = 1000000 }\n";

} // namespace

TEST_CASE("an actor takes the first entry that holds, and otherwise makes a basic attack") {
    Story story(wolf_with("{ skill = 'a', if = 'fight_ms >= 3000' }, { skill = 'b' }") +
                "skill.a.cooldown_ms = 60000\nskill.b.cooldown_ms = 3000");
    CHECK(story.run_to(110).names(attack, wolf) == Texts{"b", "", "", "a", "b", ""});
}

TEST_CASE("players follow the same list") {
    Story story(hunter_with("{ skill = 'finish', if = 'combo == max_combo' }, { skill = 'stab' }") +
                "resource.combo = { max = 2, start = 0 }\nskill.finish.cost.combo = 2\nskill.stab.effects = [{ action "
                "= 'damage' }, { action = 'resource', on = 'self', resource = 'combo', amount = 1 }]");
    CHECK(story.run_to(110).names(attack, bait) == Texts{"stab", "stab", "finish", "stab", "stab", "finish"});
}

TEST_CASE("with auto_attack, basic attacks keep their own time and the actor waits for an entry") {
    Story story(wolf_with("{ skill = 'a' }") + "npc.1.auto_attack = true\nskill.a.cooldown_ms = 1750");
    CHECK(story.run_to(75).ticks(cast, wolf) == Numbers{2, 37, 72});
    CHECK(story.ticks(attack, wolf) == Numbers{2, 2, 22, 37, 42, 62, 72});
}

TEST_CASE("an entry's chance is rolled once a turn, whatever the tick") {
    for (const char* waits : {"false", "true"}) {
        const auto uses = [&](std::uint32_t tick_ms) {
            return Story(wolf_with("{ skill = 'a', chance_percent = 30 }") +
                         "duration = '10m'\nnpc.1.auto_attack = " + waits + "\ntick_ms = " + std::to_string(tick_ms))
                .run_to(2 + 99'000 / tick_ms)
                .events(cast, wolf)
                .size();
        };
        CHECK(is_likely(uses(250), 100, 0.3));
        CHECK(uses(100) == uses(250));
    }
}

TEST_CASE("an off-turn skill is used between turns, after the player's reaction time") {
    const std::string kicker = hunter_with("{ skill = 'kick', if = 'target.casting' }") + casting_wolf;
    Story story(kicker);
    CHECK(story.run_to(70).ticks(interrupt, bait) == Numbers{3, 63});
    CHECK(story.ticks(attack, bait) == Numbers{1, 21, 41, 61});
    CHECK(Story(kicker + "players.bait.reaction_ms = 400").run_to(75).ticks(interrupt, bait) == Numbers{11, 71});
    CHECK(Story(kicker + "players.bait.reaction_ms = 1100").run_to(100).ticks(interrupt, bait).empty());
}

TEST_CASE("an off-turn skill's chance is rolled once each time that its conditions come true") {
    for (const std::uint32_t tick_ms : {125, 500}) {
        Story story(hunter_with("{ skill = 'kick', if = 'target.casting', chance_percent = 25 }") + casting_wolf +
                    "duration = '20m'\ntick_ms = " + std::to_string(tick_ms));
        story.run_to(300'000 / tick_ms);
        CHECK(is_likely(story.events(interrupt, bait).size(), story.events(warmup, wolf).size(), 0.25));
    }
}

TEST_CASE("an entry picks its target among the enemies") {
    const auto victims = [](const std::string& members) {
        const Numbers all = Story(wolf_with("{ skill = 'a', " + members + " }") + crowd).run_to(600).others(cast, wolf);
        return std::set(all.begin(), all.end());
    };
    using Ids = std::set<std::int64_t>;
    CHECK(victims("target = 'target'") == Ids{1});
    CHECK(victims("target = 'farthest_enemy'") == Ids{3});
    CHECK(victims("target = 'farthest_enemy', if = 'distance < 5'") == Ids{2});
    CHECK(victims("target = 'random_enemy'") == Ids{1, 2, 3});

    Story story(wolf_with("{ skill = 'a', target = 'second_hate' }") + crowd +
                action_at(500, "'add_hate', id = 100, target = 3, value = 5"));
    CHECK(story.run_to(25).others(attack, wolf) == Numbers{1, 3});
}

TEST_CASE("an entry picks the weakest ally for whom its condition holds, or the master") {
    const std::string healer = "skill.mend = { target = 'ally', range = 30, effects = [{ action = 'heal', amount = 4 "
                               "}] }\nplayers.bait = { at = [5, 4], hp = 100 }\n";
    Story story(healer + "players.priest = { id = 2, at = [20, 4], behavior = 'heal', priority = [{ skill = 'mend', "
                         "target = 'weakest_ally', if = 'target.hp_percent < 75' }] }");
    // The third bite, in tick 42, leaves 70.
    CHECK(story.run_to(65).ticks(heal, 2) == Numbers{43, 63});
    CHECK(story.others(heal, 2) == Numbers{bait, bait});

    Story pet(healer + "spawn.pet = { id = 200, npc = 2, at = [20, 4], master = 1 }\nnpc.2 = { wander_radius = 0, "
                       "priority = [{ skill = 'mend', target = 'master', when = 'always', if = 'master.hp < 85' }] }");
    CHECK(pet.run_to(30).ticks(heal, 200) == Numbers{23});
}

TEST_CASE("an entry counts only at its moment") {
    const auto uses = [](const std::string& when) {
        return Story("players.bait.at = [30, 30]\nskill.howl = { target = 'self', status = 's', cooldown_ms = 1000 }\n"
                     "status.s.duration_ms = 50\nnpc.1.priority = [{ skill = 'howl', target = 'self', when = '" +
                     when + "' }]" + commands({"1500 1 teleport to = [5, 4]", "3500 100 kill"}))
            .run_to(100)
            .ticks(cast, wolf);
    };
    CHECK(uses("spawn") == Numbers{1});
    CHECK(uses("peace") == Numbers{1, 21});
    CHECK(uses("fight") == Numbers{30, 50});
    CHECK(uses("always") == Numbers{1, 21, 41, 61});
    CHECK(uses("death") == Numbers{70});
}

TEST_CASE("a trigger fires when its formula holds") {
    Story story(wolf_with("") + "trigger.t = { when = [{ condition = 'formula', id = 100, if = 'target.max_hp - "
                                "target.hp >= 30' }], then = [{ action = 'despawn', id = 100 }] }");
    CHECK(story.run_to(41).ticks(attack, wolf) == Numbers{2, 22});
    CHECK(story.run_to(100).ticks(attack, wolf) == Numbers{2, 22, 42});
}

} // namespace npcsim::testing::priority_test
