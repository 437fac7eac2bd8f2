#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::statuses_test {
namespace {

using enum EventKind;

/// The wolf is beside the bait, and bites in ticks 2, 22, 42 and so on.
const std::string toe_to_toe = "players.bait.at = [5, 4]\n";

/// The bait gives the wolf the status `s` at each of some times. It can also `poke` for 7.
std::string hexed(const std::string& members, const Texts& times = {"500"}, Texts more = {}) {
    for (const std::string& time : times) more.push_back(time + " 1 cast target = 100, skill = 'hex'");
    return toe_to_toe +
           "players.bait.attack_ms = 50\nskill.hex.effects = [{ action = 'status', status = 's' }]\n"
           "skill.poke.effects = [{ action = 'damage', amount = 7 }]\nstatus.s = { " +
           members + " }" + commands(more);
}

std::string poke_at(int ms) { return std::to_string(ms) + " 1 cast target = 100, skill = 'poke'"; }

/// The wolf has a status for life with one reaction.
std::string reacting(const std::string& reaction) {
    return "npc.1.passives = ['r']\nstatus.r.reactions = [{ " + reaction + " }]\n";
}

} // namespace

TEST_CASE("modifiers count for each stack: additions, then factors, then one rounding") {
    Story story(hexed("duration_ms = 2000, stacking = 'stack', modifiers = { attack_min = '+3', attack_max = '+3' }",
                      {"500", "1500"}) +
                "npc.1.passives = ['p']\nstatus.p.modifiers = { attack_min = '*1.15', attack_max = '*1.15' }");
    // 10, 13, 16, 16 and 10, each times 1.15.
    CHECK(story.run_to(82).amounts(attack, wolf) == Numbers{11, 14, 18, 18, 11});
}

TEST_CASE("formula keys and derived stats follow a modifier") {
    Story story(hexed("modifiers.str = '+5'") + "stat.str.default = 4\nstat.power.formula = 'str * str'\n"
                                                "npc.1 = { attack_min = 'power', attack_max = 'power' }");
    CHECK(story.run_to(42).amounts(attack, wolf) == Numbers{16, 81, 16});
}

TEST_CASE("a lower maximum cuts hit points and pools, which stay cut when it ends") {
    Story story(hexed("modifiers = { hp = '*0.4', max_mana = '-70' }") + "resource.mana.max = 100");
    story.run_to(40);
    CHECK(story.actor(wolf).stats().hp == 100);
    CHECK(story.actor(wolf).hp == 40);
    CHECK(story.resource(wolf, "mana") == 30);
}

TEST_CASE("a status's effects come after each period, from its source, and count each stack") {
    Story story(hexed("duration_ms = 1000, period_ms = 250, stacking = 'stack', effects = [{ action = 'damage', amount "
                      "= 'level' }]",
                      {"500", "1100"}) +
                "players.bait.level = 3");
    CHECK(story.run_to(60).ticks(attack, bait) == Numbers{15, 20, 25, 30, 35, 40});
    CHECK(story.amounts(attack, bait) == Numbers{3, 3, 6, 6, 6, 6});
}

TEST_CASE("a shield soaks up damage until it is used up") {
    Story story(hexed("duration_ms = 9000, absorb = 10", {"500"}, {poke_at(600), poke_at(700), poke_at(800)}));
    CHECK(story.run_to(20).amounts(attack, bait) == Numbers{0, 4, 7});
    CHECK(story.events(attack, bait).at(0).extra == 7);
    CHECK(story.events(attack, bait).at(1).extra == 3);
    CHECK(story.ticks(status_end, wolf) == Numbers{14});
}

TEST_CASE("a status blocks only what it names") {
    const std::string skilled = "npc.1.priority = [{ skill = 'k' }]\nskill.k.power_percent = 200\n";
    const auto bites = [](const std::string& blocks, const std::string& more) {
        return Story(hexed("blocks = " + blocks) + more).run_to(25).amounts(attack, wolf);
    };
    CHECK(bites("['move']", skilled) == Numbers{20, 20});
    CHECK(bites("['skills']", skilled) == Numbers{20, 10});
    CHECK(bites("['attack']", skilled) == Numbers{20, 20});
    CHECK(bites("['attack']", "") == Numbers{10});
    CHECK(Story(hexed("blocks = ['move']", {"500"}, {"550 1 teleport to = [8, 4]"})).run_to(29).actor(wolf).cell.x ==
          4);
}

TEST_CASE("a status ends early on damage, or when its formula holds") {
    const auto end_of = [](const std::string& members) {
        return Story(hexed("duration_ms = 5000, " + members, {"500"}, {poke_at(1000), poke_at(1500)}))
            .run_to(120)
            .ticks(status_end, wolf);
    };
    CHECK(end_of("tags = []") == Numbers{110});
    CHECK(end_of("breaks_on_damage = true") == Numbers{20});
    CHECK(end_of("until = 'hp < 90'") == Numbers{31});
}

TEST_CASE("tags decide what a dispel removes and what an actor is immune to") {
    const auto ends = [](const std::string& tag) {
        return Story(hexed("duration_ms = 5000, tags = ['magic']", {"500"}, {"900 1 cast target = 100, skill = 'x'"}) +
                     "skill.x.effects = [{ action = 'dispel', tag = '" + tag + "' }]\nstatus.t.tags = ['curse']")
            .run_to(50)
            .ticks(status_end, wolf);
    };
    CHECK(ends("magic") == Numbers{18});
    CHECK(ends("curse").empty());
    CHECK(Story(hexed("tags = ['magic']") + "npc.1.immune = ['magic']").run_to(20).events(status, wolf).empty());
}

TEST_CASE("with per_source, each source has its own instance") {
    const auto total = [](const std::string& per_source) {
        return 100 - Story(hexed("duration_ms = 3000, effect = 'damage', amount = 5, per_source = " + per_source,
                                 {"500"}, {"500 2 cast target = 100, skill = 'hex'"}) +
                           "players.bait.count = 2")
                         .run_to(80)
                         .actor(wolf)
                         .hp;
    };
    CHECK(total("false") == 15);
    CHECK(total("true") == 30);
}

TEST_CASE("a passive lasts for each life, and no dispel removes it") {
    Story story(hexed("tags = ['magic']", {}, {"500 1 cast target = 100, skill = 'x'", "1500 100 kill"}) +
                "skill.x.effects = [{ action = 'dispel', tag = 'magic' }]\nnpc.1.passives = ['p']\n"
                "status.p = { tags = ['magic'], modifiers.defense = '+9' }\nspawn.wolf.respawn_ms = 500\n");
    CHECK(story.run_to(29).actor(wolf).stats().defense == 9);
    CHECK(story.run_to(100).actor(wolf).stats().defense == 9);
    CHECK(story.events(status, wolf).size() == 2);
}

TEST_CASE("a reaction answers its cause in the same tick, unless it is cooling down") {
    const std::string pokes = hexed("tags = []", {}, {poke_at(500), poke_at(600), poke_at(800)});
    Story thorns(pokes + reacting("when = 'is_hit', cooldown_ms = 250, action = 'damage', amount = 'damage * 3'"));
    CHECK(thorns.run_to(20).ticks(attack, wolf) == Numbers{2, 10, 16});
    CHECK(thorns.amounts(attack, wolf) == Numbers{10, 21, 21});
    Story leech(pokes + reacting("when = 'hits', on = 'self', action = 'heal', amount = 'damage / 2'"));
    CHECK(leech.run_to(22).actor(wolf).hp == 100 - 3 * 7 + 5);
}

TEST_CASE("an actor reacts to a kill, its own death, a cast and the end of a status") {
    const std::string gain = ", on = 'self', action = 'resource', resource = 'soul', amount = 1";
    const std::string soul = toe_to_toe + "resource.soul = { max = 9, start = 0 }\n";
    CHECK(Story(soul + reacting("when = 'kills'" + gain) + "players.bait.count = 2\nplayers.bait.hp = 10")
              .run_to(60)
              .resource(wolf, "soul") == 2);
    CHECK(Story(soul + reacting("when = 'casts'" + gain) + "npc.1.skills = ['k']\nskill.k.cooldown_ms = 2000")
              .run_to(90)
              .resource(wolf, "soul") == 3);
    Story bomb(hexed("tags = []", {}, {poke_at(500)}) + "npc.1.hp = 7\n" +
               reacting("when = 'dies', action = 'damage', amount = 99"));
    CHECK(bomb.run_to(30).amounts(attack, wolf) == Numbers{10, 99});
    Story fuse(hexed("reactions = [{ when = 'expires', action = 'damage', amount = 55 }]"));
    CHECK(fuse.run_to(35).amounts(attack, wolf) == Numbers{10, 10, 55});
}

TEST_CASE("a chain of reactions stops at its depth") {
    Story story(toe_to_toe + reacting("when = 'is_hit', action = 'damage', amount = 1") +
                "players.bait.passives = ['r']");
    story.run_to(2);
    CHECK(story.events(attack, wolf).size() + story.events(attack, bait).size() == 1 + max_effect_depth);
}

TEST_CASE("a shield soaks up its amount for each stack that is added") {
    const auto hits_under = [](int stacks) {
        const std::string shield = hexed("duration_ms = 9000, absorb = 5, stacking = 'stack', max_stacks = 3", {"500"},
                                         {poke_at(600), poke_at(700), poke_at(800)});
        return Story(replaced(shield, "status = 's'", "status = 's', stacks = " + std::to_string(stacks)))
            .run_to(20)
            .amounts(attack, bait);
    };
    CHECK(hits_under(2) == Numbers{0, 4, 7});
    CHECK(hits_under(9) == Numbers{0, 0, 6});
}

} // namespace npcsim::testing::statuses_test
