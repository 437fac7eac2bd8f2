#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::skills_test {
namespace {

using enum EventKind;

/// The wolf is beside the bait, and bites in ticks 2, 22, 42 and so on.
const std::string toe_to_toe = "players.bait.at = [5, 4]\n";

/// The bait's hex does 1 damage to a sturdy wolf, and gives the wolf the status `s`.
std::string hexed(const std::string& status, const Texts& times = {"0"}) {
    Texts casts;
    for (const std::string& time : times) casts.push_back(time + " 1 cast target = 100, skill = 'hex'");
    return "npc.1.hp = 1000\nplayers.bait.attack_min = 1\nplayers.bait.attack_max = 1\nplayers.bait.attack_ms = "
           "50\nskill.hex = { range = 9, status = 's' }\nstatus.s = { " +
           status + " }" + commands(casts);
}

const std::string cloud = "npc.1.skills = ['cloud']\nskill.cloud = { target = 'ground', range = 9, cooldown_ms = "
                          "60000, area = { radius = 2, life_ms = 6000 } }\n";
const std::string brood = "npc.1.skills = ['brood']\nnpc.2 = { attack_min = 1, attack_max = 1, alert_radius = 0 "
                          "}\nskill.brood.target = 'self'\nskill.brood.summon.npc = 2\n";

Numbers ticks_of(const Story& story, int id, const std::string& skill) {
    Numbers ticks;
    const Texts names = story.names(attack, id);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == skill) ticks.push_back(story.ticks(attack, id)[i]);
    }
    return ticks;
}

std::size_t count_dynamic(const Story& story, bool alive) {
    const Scene& scene = story.scene_of(wolf);
    return std::count_if(scene.by_id().begin(), scene.by_id().end(), [&](ActorHandle handle) {
        return is_dynamic(scene.actor(handle).id) && scene.actor(handle).alive() == alive;
    });
}

} // namespace

TEST_CASE("a warm-up lands later unless its caster dies or is stunned") {
    const std::string slam = toe_to_toe + "npc.1.skills = ['slam']\nskill.slam.warmup_ms = 500\n";
    Story story(slam);
    CHECK(story.run_to(35).ticks(warmup, wolf) == Numbers{2, 22});
    CHECK(story.ticks(attack, wolf) == Numbers{12, 32});
    CHECK(Story(slam + commands({"400 100 kill"})).run_to(35).ticks(attack, wolf).empty());
    CHECK(Story(slam + hexed("effect = 'stun', duration_ms = 100", {"250"})).run_to(35).ticks(attack, wolf) ==
          Numbers{32});
}

TEST_CASE("a heal goes to the weakest ally and half of it is hate shared among the NPCs that hate the ally") {
    Story story(toe_to_toe +
                "spawn.wolf.count = 2\nplayers.bait.hp = 1000\nskill.mend = { target = 'ally', range = 30, heal = 40, "
                "heal_below_percent = 100 }\n"
                "players.priest = { id = 2, at = [20, 4] }" +
                commands({"1500 2 cast skill = 'mend'"}));
    story.run_to(30);
    CHECK(story.others(heal, 2) == Numbers{bait});
    CHECK(story.actor(bait).hp == 1000);
    CHECK(story.hate(100, 2) == 40 / 2 / 2);
    CHECK(story.hate(101, 2) == 40 / 2 / 2);
    CHECK(story.metric("healing.players.priest") == Value(40));
}

TEST_CASE("a heal with a radius reaches every ally there and no enemy") {
    Story story(toe_to_toe +
                "npc.1.skills = ['sweep']\nskill.sweep.radius = 1\nplayers.bait.count = 2\nskill.prayer = { target = "
                "'self', radius = 3, heal = 4 }" +
                commands({"500 1 cast skill = 'prayer'"}));
    CHECK(story.run_to(12).others(heal, bait) == Numbers{1, 2});
}

TEST_CASE("a taunt tops the hate list and forces the target for a while") {
    Story story(toe_to_toe +
                "ai.classic.target = 'first'\nskill.jeer = { range = 9, taunt = true, taunt_ms = 1000 }\n"
                "players.tank = { id = 2, at = [4, 5], hp = 900, attack_min = 1, attack_max = 1 }" +
                commands({"500 2 cast target = 100, skill = 'jeer'"}));
    CHECK(story.run_to(11).hate(wolf, 2) == 50 + 1);
    CHECK(story.run_to(29).actor(wolf).target == ActorId{2});
    CHECK(story.run_to(30).actor(wolf).target == ActorId{bait});
}

TEST_CASE("a stun stops everything and a root stops only steps") {
    CHECK(Story(toe_to_toe + hexed("effect = 'stun', duration_ms = 2000", {"500"})).run_to(70).ticks(attack, wolf) ==
          Numbers{2, 50, 70});
    CHECK(Story(toe_to_toe + hexed("effect = 'root', duration_ms = 2000", {"500"})).run_to(45).ticks(attack, wolf) ==
          Numbers{2, 22, 42});
    CHECK(Story(hexed("effect = 'root', duration_ms = 2000")).run_to(45).ticks(move, wolf) == Numbers{41, 45});
}

TEST_CASE("slow and haste scale the time of steps and attacks") {
    Story slow(hexed("effect = 'slow', percent = 50, duration_ms = 60000"));
    CHECK(slow.run_to(70).ticks(move, wolf) == Numbers{2, 10, 18, 26});
    CHECK(slow.ticks(attack, wolf) == Numbers{27, 67});
    Story fast(hexed("effect = 'haste', percent = 200, duration_ms = 60000"));
    CHECK(fast.run_to(20).ticks(move, wolf) == Numbers{2, 4, 6, 8});
    CHECK(fast.ticks(attack, wolf) == Numbers{9, 19});
}

TEST_CASE("statuses over time act once a second and their source gets the credit") {
    Story poison(hexed("effect = 'damage', amount = 400, duration_ms = 3000"));
    CHECK(ticks_of(poison.run_to(99), bait, "s") == Numbers{21, 41, 61});
    CHECK(poison.others(death, wolf) == Numbers{bait});

    Story balm(toe_to_toe +
               "skill.balm = { target = 'self', status = 's' }\nstatus.s = { effect = 'heal', amount = 3, duration_ms "
               "= 2000 }" +
               commands({"500 1 cast skill = 'balm'"}));
    CHECK(balm.run_to(99).ticks(heal, bait) == Numbers{30, 50});
    CHECK(balm.amounts(heal, bait) == Numbers{3, 3});
}

TEST_CASE("statuses scale attack and defense until they end") {
    CHECK(Story(toe_to_toe + hexed("effect = 'attack', percent = 150, duration_ms = 1500"))
              .run_to(45)
              .amounts(attack, wolf) == Numbers{15, 15, 10});
    Story story("npc.1.defense = 20\nplayers.other = { id = 2, at = [4, 5], attack_min = 30, attack_max = 30 "
                ", behavior = 'hunt' }\n" +
                hexed("effect = 'defense', percent = 50, duration_ms = 1500"));
    CHECK(story.run_to(45).amounts(attack, 2) == Numbers{10, 20, 10});
}

TEST_CASE("a second application of a status refreshes or extends or stacks or is ignored") {
    const auto total = [](const std::string& rule) {
        Story story(hexed("effect = 'damage', amount = 10, duration_ms = 3000, " + rule, {"0", "1550", "1650"}));
        return 1000 - 3 - story.run_to(300).actor(wolf).hp;
    };
    CHECK(total("stacking = 'ignore'") == 30);
    CHECK(total("stacking = 'refresh'") == 40); // until 4.6 s
    CHECK(total("stacking = 'extend'") == 90);
    CHECK(total("stacking = 'stack'") == 10 + 3 * 30);
    CHECK(total("stacking = 'stack', max_stacks = 2") == 10 + 3 * 20);
}

TEST_CASE("death clears statuses") {
    Story story("spawn.wolf.respawn_ms = 100\n" + hexed("effect = 'damage', amount = 1000, duration_ms = 9000"));
    CHECK(story.run_to(150).ticks(death, wolf) == Numbers{21});
}

TEST_CASE("a six-second cloud hits six times and cannot be attacked") {
    Story story(cloud + "npc.1.attack_range = 9\nplayers.bait.count = 2");
    CHECK(ticks_of(story.run_to(200), wolf, "cloud") == Numbers{22, 22, 42, 42, 62, 62, 82, 82, 102, 102, 122, 122});
    CHECK(count_dynamic(story, true) + count_dynamic(story, false) == 0);

    Story hunted(cloud + "npc.1.attack_range = 9\nplayers.bait = { behavior = 'hunt', attack_min = 1, attack_max = 1, "
                         "attack_range = 9 }");
    CHECK(hunted.run_to(100).others(attack, bait) == Numbers(5, wolf));
}

TEST_CASE("areas overlap and their caster gets the hate and the kill") {
    Story story("ai.classic.aggressive = false\nskill.fire = { target = 'ground', range = 9, area = { radius = 1, "
                "life_ms = 9000 } }\n"
                "npc.1.run_ms = 0\nnpc.1.attack_range = 9\nplayers.bait = { attack_min = 20, attack_max = 20, "
                "attack_ms = 50 }" +
                commands({"0 1 cast skill = 'fire', to = [4, 5]", "100 1 cast skill = 'fire', to = [5, 4]"}));
    CHECK(story.run_to(22).hate(wolf, bait) == 20 + 50 + 20);
    CHECK(story.run_to(99).ticks(attack, bait) == Numbers{21, 22, 41, 42, 61});
    CHECK(story.metric("kills.players.bait") == Value(1));
}

TEST_CASE("summons are capped and have the same ids on every seed") {
    const std::string capped = toe_to_toe + brood + "skill.brood.summon.count = 2\nskill.brood.summon.max = 3\n";
    Story story(capped);
    CHECK(story.run_to(200).ticks(summon, wolf) == Numbers{2, 2, 22});
    CHECK(story.others(summon, wolf) == Story("seed = 9\n" + capped).run_to(200).others(summon, wolf));
    CHECK(story.metric("spawns.npc.2") == Value(3));
}

TEST_CASE("summons join their master's fight and do not pile up over seven deaths") {
    Texts kills;
    for (int life = 1; life <= 7; ++life) kills.push_back(fmt::format("{} 100 kill", life * 5000));
    Story story(toe_to_toe + brood +
                "skill.brood.summon.count = 3\nspawn.wolf.respawn_ms = 500\nrules.summon_corpse_ticks = 20" +
                commands(kills));
    for (std::uint32_t life = 1; life <= 7; ++life) {
        CHECK(count_dynamic(story.run_to(life * 100 - 1), true) == 3);
        CHECK(count_dynamic(story, false) == 0);
        CHECK(count_dynamic(story.run_to(life * 100), true) == 0);
    }
    REQUIRE(story.others(summon, wolf).size() == 21);
    for (const std::int64_t id : story.others(summon, wolf))
        CHECK_FALSE(story.ticks(attack, static_cast<int>(id)).empty());
}

TEST_CASE("a summon may outlive its master and still counts against its cap") {
    Story story(toe_to_toe + brood + "skill.brood.summon.outlives_master = true\nspawn.wolf.respawn_ms = 100" +
                commands({"1000 100 kill"}));
    CHECK(count_dynamic(story.run_to(200), true) == 1);
    CHECK(story.ticks(summon, wolf) == Numbers{2});
}

TEST_CASE("a summon's corpse stays unless its wave is over") {
    const std::string orphan = toe_to_toe + brood + "rules.summon_corpse_ticks = 100\n";
    Story story(orphan + commands({"500 100 kill"}));
    CHECK(count_dynamic(story.run_to(113), false) == 1); // the corpse reaches the recycle state in tick 14
    CHECK(count_dynamic(story.run_to(114), false) == 0);
    Story cleared(orphan +
                  "trigger.t = { when = [{ condition = 'time', time = '2s' }], then = [{ action = 'next_wave' }] }" +
                  commands({"500 100 kill"}));
    CHECK(count_dynamic(cleared.run_to(39), false) == 1);
    CHECK(count_dynamic(cleared.run_to(40), false) == 0);
}

TEST_CASE("a summon past max_objects fails and is counted") {
    Story story(toe_to_toe + brood + "skill.brood.summon.count = 3\nscene.yard.max_objects = 3");
    CHECK(count_dynamic(story.run_to(2), true) == 1);
    CHECK(story.metric("refused_spawns") == Value(2));
}

TEST_CASE("a drop may carry an attribute and may need a rebirth") {
    const std::string farm =
        "npc.1 = { hp = 1, drops = ['gear', 'relic'] }\nspawn.wolf.respawn_ms = 50\n"
        "drop.gear.items = [{ item = 'sword', attributes = 'edge' }]\ndrop.edge.items = [{ item = 'keen', "
        "chance_per_10000 = 2500 }]\n"
        "drop.relic.items = [{ item = 'relic', rebirth = 2 }]\nplayers.bait = { behavior = 'hunt', at = [5, 4], "
        "attack_min = 1, attack_max = 1, attack_ms = 50, walk_ms = 0, rebirth = ";
    Story young(farm + "1 }");
    const std::int64_t swords = young.run_to(4000).metric("drops.item.sword").integer();
    CHECK(swords > 400);
    CHECK(is_likely(young.metric("drops.attribute.keen").integer(), swords, 0.25));
    CHECK(young.metric("drops.item.relic") == Value(0));
    CHECK(Story(farm + "2 }").run_to(4000).metric("drops.item.relic") == Value(swords));
}

TEST_CASE("slow and haste scale only the part of a timer that they last for") {
    // From tick 10 to 20 the wolf goes at a tenth of its speed, and so loses 9 ticks.
    CHECK(Story(toe_to_toe + hexed("effect = 'slow', percent = 10, duration_ms = 500", {"500"}))
              .run_to(55)
              .ticks(attack, wolf) == Numbers{2, 31, 51});
    CHECK(Story(toe_to_toe + hexed("effect = 'haste', percent = 200, duration_ms = 200", {"500"}))
              .run_to(40)
              .ticks(attack, wolf) == Numbers{2, 18, 38});
}

TEST_CASE("a harmful status with a radius round its caster goes to enemies") {
    Story story(toe_to_toe + "npc.1.skills = ['stomp']\nskill.stomp = { target = 'self', radius = 3, status = 's' "
                             "}\nstatus.s.effect = 'stun'");
    CHECK(story.run_to(2).others(status, bait) == Numbers{wolf});
    CHECK(story.ticks(status, wolf).empty());
}

TEST_CASE("two skills that summon one type share its cap") {
    Story story(toe_to_toe + "npc.1.skills = ['a', 'b']\nnpc.2 = {}\nskill.a.summon = { npc = 2, max = 2 "
                             "}\nskill.b.summon = { npc = 2, max = 2 }");
    CHECK(count_dynamic(story.run_to(300), true) == 2);
}

TEST_CASE("what is left of a timer is rounded up when the speed changes") {
    // In tick 10 the next bite is 12 ticks off. At 5 times the speed that is 2.4.
    CHECK(Story(toe_to_toe + hexed("effect = 'haste', percent = 500, duration_ms = 9000", {"500"}))
              .run_to(14)
              .ticks(attack, wolf) == Numbers{2, 10 + 3});
}

TEST_CASE("an attribute needs as many rebirths as it says and no more") {
    const auto keen_swords = [](int rebirths) {
        Story story(
            fmt::format("players.bait.rebirth = {}\n", rebirths) +
            "npc.1 = { hp = 1, drops = ['gear'] }\ndrop.gear.items = [{ item = 'sword', attributes = 'edge' }]\n"
            "drop.edge.items = [{ item = 'keen', rebirth = 2 }]\n"
            "players.bait.attack_min = 1\nplayers.bait.attack_max = 1\n" +
            toe_to_toe + commands({"0 1 attack target = 100"}));
        CHECK(story.run_to(5).metric("drops.item.sword") == Value(1));
        return story.metric("drops.attribute.keen").integer();
    };
    CHECK(keen_swords(1) == 0);
    CHECK(keen_swords(2) == 1);
}

} // namespace npcsim::testing::skills_test
