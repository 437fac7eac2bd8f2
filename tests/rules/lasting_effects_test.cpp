#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::lasting_effects_test {
namespace {

using enum EventKind;

/// A wolf that stands and never attacks, and players 1 and 2 whose sting does 1 damage and then 10 a second for 10 s.
const std::string poisoners = R"(
scene.cave.size = 9
npc.1 = { hp = 10000, attack_min = 0, attack_max = 0, run_ms = 0, attack_range = 40 }
ai.classic.aggressive = false
status.venom.effect = 'damage'
status.venom.amount = 10
status.venom.duration_ms = 10000
skill.sting.range = 9
skill.sting.status = 'venom'
skill.fire = { target = 'ground', range = 9, area = { radius = 1, life_ms = 10000 } }
players.bait.attack_min = 1
players.bait.attack_max = 1
players.bait.attack_ms = 50
players.other = { base = 'bait', id = 2 }
)";

std::string sting(int ms, int id, const char* skill = "sting") {
    return fmt::format("{} {} cast target = 100, skill = '{}'", ms, id, skill);
}

/// The wolf uses `skill` on the bait in tick 2, and never attacks again. Each pulse then does 10 damage.
std::string wolf_uses(const std::string& skill) {
    return "npc.1 = { attack_range = 9, attack_ms = 99000, skills = ['" + skill + R"('] }
status.venom = { effect = 'damage', amount = 10, duration_ms = 10000 }
skill.sting.status = 'venom'
skill.fire = { target = 'ground', area = { radius = 1, life_ms = 10000 } }
faction.bears.enemies = ['players']
)";
}

/// The ticks of an actor's attacks after its cast in tick 1 or 2.
Numbers pulses(const Story& story, int id) {
    Numbers ticks = story.ticks(attack, id);
    std::erase_if(ticks, [](std::int64_t tick) { return tick <= 2; });
    return ticks;
}

} // namespace

TEST_CASE("damage over time earns hate at its skill's hate_percent") {
    Story story(poisoners + "skill.sting.hate_percent = 500" + commands({sting(0, 1)}));
    CHECK(story.run_to(61).hate(wolf, bait) == 50 + 5 * (1 + 3 * 10));
    CHECK(story.ticks(status, wolf) == Numbers{1});
}

TEST_CASE("each stack counts for its own source and at the cap the oldest makes room") {
    const std::string stacking = poisoners + "status.venom.stacking = 'stack'\nstatus.venom.max_stacks = 3\n";
    Story story(stacking + commands({sting(0, 1), sting(100, 1), sting(200, 2), sting(1500, 2), sting(2500, 2)}));
    story.run_to(61);
    CHECK(story.amounts(attack, 1) == Numbers{1, 1, 20, 10});
    CHECK(story.amounts(attack, 2) == Numbers{1, 10, 1, 20, 1, 30});
}

TEST_CASE("stacks from two skills of one source each earn their own hate") {
    Story story(poisoners +
                "status.venom.stacking = 'stack'\nskill.rend = { range = 9, status = 'venom', hate_percent = 300 }" +
                commands({sting(0, 1, "rend"), sting(100, 1)}));
    CHECK(story.run_to(21).hate(wolf, bait) == 50 + 3 * (1 + 10) + (1 + 10));
}

TEST_CASE("the time that a source adds to a status counts for that source") {
    const std::string extending = poisoners + "status.venom.stacking = 'extend'\n";
    Story story(extending + commands({sting(0, 1), sting(100, 2)}));
    CHECK(story.run_to(201).metric("damage_dealt.players.other") == Value(1));
    CHECK(story.run_to(500).metric("damage_dealt.players.bait") == Value(1 + 100));
    CHECK(story.metric("damage_dealt.players.other") == Value(1 + 100));

    // Player 1 takes its last 7.5 s away, so the 10 s of player 2 run from tick 50 to 250.
    Story left(extending + commands({sting(0, 1), sting(100, 2), "2500 1 logout"}));
    CHECK(pulses(left.run_to(500), 1) == Numbers{21, 41});
    CHECK(pulses(left, 2) == Numbers{61, 81, 101, 121, 141, 161, 181, 201, 221, 241});
}

TEST_CASE("a source that leaves takes only its own stacks away") {
    for (const int leaver : {1, 2}) {
        Story story(poisoners + "status.venom.stacking = 'stack'" +
                    commands({sting(0, 1), sting(0, 2), fmt::format("1500 {} logout", leaver)}));
        CHECK(story.run_to(61).amounts(attack, leaver) == Numbers{1, 10});
        CHECK(story.amounts(attack, 3 - leaver) == Numbers{1, 10, 10, 10});
    }
}

TEST_CASE("a player's statuses and areas stop for good when it leaves") {
    for (const char* skill : {"sting", "fire"}) {
        for (const Texts& trip :
             {Texts{"2500 1 logout", "4000 1 login"}, Texts{"2500 1 logout", "2500 1 login"},
              Texts{"2500 1 teleport scene = 'cave', to = [1, 1]", "4000 1 teleport scene = 'yard', to = [9, 4]"}}) {
            INFO(skill << ", " << trip[0]);
            CHECK(pulses(Story(poisoners + commands({sting(0, 1, skill), trip[0], trip[1]})).run_to(250), 1) ==
                  Numbers{21, 41});
        }
    }
}

TEST_CASE("an NPC's statuses and areas stop when it is despawned or changes sides or turns peaceful") {
    for (const char* skill : {"sting", "fire"}) {
        for (const char* action : {"'despawn', id = 100", "'set_faction', id = 100, faction = 'players'",
                                   "'set_kind', id = 100, kind = 'service'"}) {
            INFO(skill << ", " << action);
            Story story(wolf_uses(skill) + action_at(2500, action) +
                        action_at(4000, "'set_kind', id = 100, kind = 'monster'"));
            CHECK(pulses(story.run_to(250), wolf) == Numbers{22, 42});
        }
    }
}

TEST_CASE("statuses and areas outlast their source's death and its recycling") {
    for (const char* skill : {"sting", "fire"})
        CHECK(pulses(Story(wolf_uses(skill) + commands({"500 100 kill"})).run_to(250), wolf).size() == 10);
}

TEST_CASE("statuses and areas outlast the removal of a summon's corpse") {
    for (const char* skill : {"sting", "fire"}) {
        for (const char* removal :
             {"rules.summon_corpse_ticks = 0",
              "trigger.w = { when = [{ condition = 'time', time = '2s' }], then = [{ action = 'next_wave' }] }"}) {
            Story story(wolf_uses(skill) +
                        "spawn.wolf.count = 0\nspawn.den = { id = 100, npc = 2, at = [4, 4] }\n"
                        "npc.2 = { attack_range = 9, attack_max = 1, attack_ms = 99000, skills = ['call'] }\n"
                        "skill.call = { target = 'self', summon.npc = 1 }\n" +
                        removal + commands({"1000 100 kill"}));
            const auto minion = static_cast<int>(story.run_to(60).others(summon, wolf).at(0));
            CHECK(story.ticks(recycle, minion).size() == 1);
            CHECK(story.run_to(250).metric("damage_taken.npc.1") == Value(skill == std::string("sting") ? 110 : 100));
            CHECK(story.ticks(recycle, minion).size() == 1);
            CHECK_THROWS(story.actor(minion));
        }
    }
}

TEST_CASE("an effect from a past life earns credit but aims nobody at the new life") {
    // The bait dies in tick 31 and is back in tick 41, just after a pulse. Wolf 101 would answer a call for help.
    const std::string mortal =
        poisoners + "players.bait.life_ms = 1500\nplayers.bait.respawn_ms = 500\nai.classic.calls_help = true\n"
                    "ai.classic.assist = true\nspawn.friend = { id = 101, npc = 1, scene = 'yard', at = [4, 9] }\n"
                    "script.s.source = 'function on_hurt(self, attacker) sim.add_hate(attacker, 5) end'\n";
    for (const char* skill : {"sting", "fire"}) {
        Story story(mortal + commands({sting(0, 1, skill), "0 100 script script = 's'"}));
        REQUIRE(story.run_to(30).hate(101, bait) > 0);
        CHECK(pulses(story.run_to(62), bait) == Numbers{21, 41, 61});
        CHECK(story.actor(bait).alive());
        CHECK(story.hate(wolf, bait) == -1);
        CHECK(story.hate(101, bait) == -1);
    }
}

TEST_CASE("an effect from a past life goes on while the new life is in a safe zone") {
    Story story(poisoners +
                "scene.yard.safe = [[9, 4, 1, 1]]\nplayers.bait.life_ms = 1500\nplayers.bait.respawn_ms = 50" +
                commands({"0 1 teleport to = [8, 4]", sting(0, 1)}));
    CHECK(pulses(story.run_to(250), bait).size() == 10);
}

TEST_CASE("healing over time stops when its source leaves and earns a next life no hate") {
    const std::string healer =
        "players.bait.at = [5, 4]\nstatus.balm = { effect = 'heal', amount = 4, duration_ms = 9000 }\n"
        "skill.balm = { target = 'ally', range = 40, status = 'balm' }\nplayers.priest.id = 2\nplayers.priest.at = "
        "[30, 30]\n";
    const std::string cast = "500 2 cast skill = 'balm', target = 1";
    CHECK(Story(healer + commands({cast, "2000 2 logout", "2200 2 login"})).run_to(99).ticks(heal, 2) == Numbers{30});
    Story reborn(healer + "players.priest.life_ms = 2000\nplayers.priest.respawn_ms = 50" + commands({cast}));
    CHECK(reborn.run_to(71).ticks(heal, 2) == Numbers{30, 50, 70});
    CHECK(reborn.hate(wolf, 2) == -1);
}

TEST_CASE("a player takes only its own statuses over time to another scene") {
    Story story(wolf_uses("sting") +
                "scene.cave.size = 9\nstatus.balm = { effect = 'heal', amount = 1, duration_ms = 3000 }\n"
                "skill.balm = { target = 'self', status = 'balm' }" +
                commands({"500 1 cast skill = 'balm'", "1250 1 teleport scene = 'cave', to = [1, 1]",
                          "3000 1 teleport scene = 'yard', to = [30, 30]"}));
    CHECK(pulses(story.run_to(250), wolf) == Numbers{22});
    CHECK(story.ticks(heal, bait) == Numbers{30, 50, 70});
}

TEST_CASE("a taunt does not come back with the taunter") {
    Story story(
        "players.bait.at = [5, 4]\nskill.jeer = { range = 9, taunt = true, taunt_ms = 9000 }\nskill.poke.range = 9\n"
        "players.tank = { id = 2, at = [4, 5], hp = 900, attack_min = 1, attack_max = 1, attack_ms = 50 }" +
        commands({sting(500, 2, "jeer"), "1000 2 logout", "1100 2 login", sting(1200, 2, "poke")}));
    CHECK(story.run_to(19).actor(wolf).target == ActorId{2});
    CHECK(story.run_to(40).actor(wolf).target == ActorId{bait});
}

TEST_CASE("stacked percentages are rounded once") {
    const auto last_hit = [](int percent, int stacks) {
        Story story(fmt::format("status.s = {{ effect = 'attack', percent = {}, stacking = 'stack', max_stacks = {}, "
                                "duration_ms = 99000 }}\n",
                                percent, stacks) +
                    "skill.s = { target = 'self', status = 's' }\nplayers.bait = { at = [5, 4], hp = 99000000 }\n"
                    "npc.1 = { attack_ms = 50, attack_min = 10000, attack_max = 10000, skills = ['s'] }");
        return story.run_to(105).amounts(attack, wolf).back();
    };
    CHECK(last_hit(99, 100) == 3660);  // 0.99^100 is 0.36603
    CHECK(last_hit(103, 20) == 18061); // 1.03^20 is 1.80611
    CHECK(last_hit(50, 4) == 625);
}

TEST_CASE("stacked slows are rounded once") {
    // Three halvings leave an eighth of the speed, where 12% would give 167 ticks.
    Story story(
        "players.bait = { at = [5, 4], attack_max = 1, attack_min = 1, attack_ms = 50 }\nskill.mire.status = 'mire'\n"
        "status.mire = { effect = 'slow', percent = 50, stacking = 'stack', duration_ms = 99000 }" +
        commands({sting(0, 1, "mire"), sting(100, 1, "mire"), sting(150, 1, "mire")}));
    const Numbers bites = story.run_to(330).ticks(attack, wolf);
    CHECK(bites.at(2) - bites.at(1) == 8 * 20);
}

} // namespace npcsim::testing::lasting_effects_test
