#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::effects_test {
namespace {

using enum EventKind;

/// The wolf is beside the bait, has turns in ticks 2, 22, 42 and so on, and uses the skill `k` whenever it can.
std::string with_skill(const std::string& members) {
    return "players.bait.at = [5, 4]\nnpc.1.priority = [{ skill = 'k' }]\nskill.k = { " + members + " }\n";
}

/// The wolf uses `k` once, in tick 2.
std::string once(const std::string& effects) { return with_skill("cooldown_ms = 600000, effects = [" + effects + ']'); }

/// The bait begins the skill `b` on the wolf at each of some times.
std::string bait_uses(const std::string& members, const Texts& times) {
    Texts casts;
    for (const std::string& time : times) casts.push_back(time + " 1 cast target = 100, skill = 'b'");
    return "players.bait.attack_ms = 50\nskill.b = { range = 9, " + members + " }" + commands(casts);
}

const std::string mana = "resource.mana = { max = 'if(is_player, 0, 100)', regen = 10 }\n";

} // namespace

TEST_CASE("a cost is paid as the skill begins, and the skill waits until it can be paid") {
    Story story(with_skill("cost.mana = 45") + mana);
    // The pool has 55 after tick 2 and gains 10 a second: 20 after tick 22, and then 50 in tick 82.
    CHECK(story.run_to(90).ticks(cast, wolf) == Numbers{2, 22, 82});
    CHECK(story.resource(wolf, "mana") == 5);
    CHECK(story.resource(bait, "mana") == 0);
}

TEST_CASE("a pool starts at its start, stops at its max, and starts anew with each life") {
    Story story("resource.rage = { max = 25, start = 3, regen = 10, regen_ms = 500 }\nspawn.wolf.respawn_ms = 1000\n"
                "rules.death_all_at_once = true\nnpc.1.alert_radius = 0" +
                commands({"2000 100 kill"}));
    CHECK(story.run_to(15).resource(wolf, "rage") == 13);
    CHECK(story.run_to(39).resource(wolf, "rage") == 25);
    CHECK(story.run_to(66).resource(wolf, "rage") == 3);
}

TEST_CASE("an effect fills or drains a pool, within its limits") {
    Story story(once("{ action = 'resource', resource = 'rage', amount = -30 }, "
                     "{ action = 'resource', on = 'self', resource = 'rage', amount = 'target.rage * 100' }") +
                "resource.rage = { max = 50, start = 20 }");
    CHECK(story.run_to(2).resource(bait, "rage") == 0);
    CHECK(story.resource(wolf, "rage") == 50);
}

TEST_CASE("charges are used at once, and come back one after another") {
    Story story(with_skill("charges = 3, cooldown_ms = 5000"));
    CHECK(story.run_to(210).ticks(cast, wolf) == Numbers{2, 22, 42, 102, 202});
}

TEST_CASE("a skill needs its requirement, and sets the wait for the next turn") {
    CHECK(Story(with_skill("requires = 'time_ms > 1500'")).run_to(65).ticks(cast, wolf) == Numbers{42, 62});
    CHECK(Story(with_skill("recover_ms = 250")).run_to(15).ticks(cast, wolf) == Numbers{2, 7, 12});
}

TEST_CASE("a hit in the air lands later, while its user carries on or is dead") {
    CHECK(Story(with_skill("impact_ms = 1500")).run_to(55).ticks(attack, wolf) == Numbers{32, 52});
    CHECK(Story(with_skill("impact_ms = 1500") + commands({"500 100 kill"})).run_to(55).ticks(attack, wolf) ==
          Numbers{32});
    CHECK(Story("players.bait.at = [5, 4]\nnpc.1.impact_ms = 300").run_to(30).ticks(attack, wolf) == Numbers{8, 28});
}

TEST_CASE("a hit in the air is lost when its victim dies or leaves") {
    const std::string slow = with_skill("impact_ms = 1500") + "players.bait.respawn_ms = 200\n";
    CHECK(Story(slow + "players.bait.life_ms = 1000").run_to(40).ticks(attack, wolf).empty());
    CHECK(Story(slow + commands({"500 1 logout", "700 1 login"})).run_to(40).ticks(attack, wolf).empty());
}

TEST_CASE("a channel repeats its effects, and its user does nothing else") {
    Story story(with_skill("channel_ms = 2000, pulse_ms = 500, cooldown_ms = 60000"));
    CHECK(story.run_to(50).ticks(attack, wolf) == Numbers{12, 22, 32, 42, 42});
    CHECK(story.names(attack, wolf) == Texts{"k", "k", "k", "k", ""});
}

TEST_CASE("an interrupt ends a warm-up, spends the cooldown and locks skills out") {
    const std::string kick = bait_uses("effects = [{ action = 'interrupt', lockout_ms = 3000 }]", {"500"});
    Story story(with_skill("warmup_ms = 1000") + kick);
    CHECK(story.run_to(90).ticks(interrupt, bait) == Numbers{10});
    CHECK(story.others(interrupt, bait) == Numbers{wolf});
    CHECK(story.names(interrupt, bait) == Texts{"k"});
    CHECK(story.ticks(warmup, wolf) == Numbers{2, 82});
    CHECK(story.ticks(attack, wolf) == Numbers{22, 42, 62});
    CHECK(Story(with_skill("warmup_ms = 1000, cooldown_ms = 6000") + kick).run_to(125).ticks(warmup, wolf) ==
          Numbers{2, 122});
    CHECK(Story(with_skill("warmup_ms = 1000, interruptible = false") + kick).run_to(22).names(attack, wolf) ==
          Texts{"k"});
}

TEST_CASE("damage breaks only a cast that says so") {
    const std::string poke = bait_uses("effects = [{ action = 'damage', amount = 1 }]", {"500"});
    const std::string channel = "channel_ms = 900, pulse_ms = 300, cooldown_ms = 9000";
    CHECK(Story(with_skill(channel) + poke).run_to(21).ticks(attack, wolf) == Numbers{8, 14, 20});
    CHECK(Story(with_skill(channel + ", breaks_on_damage = true") + poke).run_to(21).ticks(attack, wolf) == Numbers{8});
}

TEST_CASE("an arc is a cone from the user, and max_targets keeps the nearest") {
    const std::string crowd = "players.ahead = { id = 2, at = [7, 5], hp = 999 }\nplayers.beside = { id = 3, at = [4, "
                              "6], hp = 999 }\nplayers.behind = { id = 4, at = [1, 4], hp = 999 }\n";
    const auto victims = [&](const std::string& members) {
        return Story(with_skill(members) + crowd).run_to(2).others(attack, wolf);
    };
    CHECK(victims("radius = 5") == Numbers{1, 2, 3, 4});
    CHECK(victims("radius = 5, arc = 90") == Numbers{1, 2});
    CHECK(victims("radius = 5, arc = 180") == Numbers{1, 2, 3});
    CHECK(victims("radius = 5, arc = 360, max_targets = 2") == Numbers{1, 3});
}

TEST_CASE("after a miss the other effects are skipped, and after a hit they can read it") {
    const std::string drain =
        once("{ action = 'damage' }, { action = 'resource', on = 'self', resource = 'combo', amount = 'damage / 2' }, "
             "{ action = 'status', status = 'mark', if = \"outcome == 'crit'\" }") +
        "resource.combo = { max = 99, start = 0 }\nstatus.mark.duration_ms = 5000\nrules.damage_type = 't'\n";
    const auto after = [&](int dodge, int crit) {
        Story story(drain + "damage_type.t.outcomes = [{ name = 'dodge', hits = false, percent = " +
                    std::to_string(dodge) + " }, { name = 'crit', percent = " + std::to_string(crit) + " }]");
        story.run_to(2);
        return std::pair(story.resource(wolf, "combo"), story.events(status, bait).size());
    };
    CHECK(after(100, 100) == std::pair<std::int64_t, std::size_t>(0, 0));
    CHECK(after(0, 0) == std::pair<std::int64_t, std::size_t>(5, 0));
    CHECK(after(0, 100) == std::pair<std::int64_t, std::size_t>(5, 1));
}

TEST_CASE("an effect happens by its chance") {
    Story story(with_skill("recover_ms = 50, effects = [{ action = 'damage', chance_percent = 12.5 }]"));
    CHECK(is_likely(story.run_to(1001).events(attack, wolf).size(), 1000, 0.125));
}

TEST_CASE("an effect adds hate, or takes it away") {
    const auto hate_after = [](const std::string& amount) {
        return Story("players.bait.at = [5, 4]\n" +
                     bait_uses("effects = [{ action = 'hate', amount = " + amount + " }]", {"500"}))
            .run_to(10)
            .hate(wolf, bait);
    };
    CHECK(hate_after("70") == hate_after("0") + 70);
    CHECK(hate_after("-1000") == 0);
}

TEST_CASE("a push and a pull stop at a wall, and a teleport does not") {
    const auto cell_after = [](const std::string& effect, const std::string& row, int id) {
        return Story("npc.1.priority = [{ skill = 'k' }]\nnpc.1.run_ms = 0\nskill.k = { range = 9, effects = [{ " +
                         effect + " }] }",
                     {row, ".........."})
            .run_to(2)
            .actor(id)
            .cell.x;
    };
    CHECK(cell_after("action = 'push', cells = 3", "w.b.......", bait) == 5);
    CHECK(cell_after("action = 'push', cells = 3", "w.b.#.....", bait) == 3);
    CHECK(cell_after("action = 'push', cells = 30", "w.b.......", bait) == 9);
    CHECK(cell_after("action = 'pull', cells = 30", "w....b....", bait) == 1);
    CHECK(cell_after("action = 'pull', cells = 30", "w.#..b....", bait) == 3);
    CHECK(cell_after("action = 'teleport', on = 'self'", "w.#..b....", wolf) == 5);
}

TEST_CASE("a cast effect is another skill's effects, at once and free") {
    Story story(once("{ action = 'cast', skill = 'nova' }") + mana +
                "skill.nova = { power_percent = 300, warmup_ms = 5000, cost.mana = 90 }");
    CHECK(story.run_to(2).amounts(attack, wolf) == Numbers{30});
    CHECK(story.resource(wolf, "mana") == 100);
}

TEST_CASE("the older keys of a skill are shorthand for effects") {
    const std::string rest = "status.limp = { effect = 'slow', percent = 50 }\nnpc.2 = { attack_min = 1, attack_max = "
                             "3 }\nnpc.1.attack_max = 40\n";
    const auto course = [&](const std::string& members) {
        Story story(with_skill("cooldown_ms = 2500, " + members) + rest);
        story.run_to(200);
        return std::tuple(story.amounts(attack, wolf), story.ticks(status, bait), story.actor(bait).hp);
    };
    CHECK(course("status = 'limp'") ==
          course("effects = [{ action = 'damage' }, { action = 'status', status = 'limp' }]"));
    CHECK(course("area = { radius = 1, life_ms = 3000 }") ==
          course("effects = [{ action = 'area', radius = 1, life_ms = 3000 }]"));
    CHECK(course("summon = { npc = 2, count = 2, max = 6 }") ==
          course("effects = [{ action = 'summon', npc = 2, count = 2, max = 6 }]"));
}

} // namespace npcsim::testing::effects_test
