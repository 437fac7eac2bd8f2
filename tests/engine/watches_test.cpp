// A missed wake-up hides in a busy world, where something else soon wakes the actor. In these worlds nothing else
// happens. Every story also runs under --paranoid, which compares each tick with the schedule `poll`.

#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::watches_test {
namespace {

using enum EventKind;

const std::string calm_wolf = "ai.classic.aggressive = false\nnpc.1 = { attack_min = 0, attack_max = 0, run_ms = 0 }\n";
const std::string mend = "skill.mend = { target = 'ally', heal = 10, range = 6 }\n";

/// Whether actor 1 gets a visit between ticks 100 and 200. Any visit reads a setting, which the tracer records.
bool is_visited_later(const std::string& toml, Schedule schedule) {
    Diagnostics diagnostics;
    const Scenario scenario =
        scenario_of({"scene.yard.size = 40\nnpc.1.wander_radius = 0\n" + mend, toml}, {}, diagnostics);
    World world(*scenario.content, 1, {.schedule = schedule});
    world.advance_to(Tick{100});
    Tracers tracers{{ActorId{1}, {}}};
    world.set_tracers(&tracers);
    world.advance_to(Tick{200});
    return !tracers.at(ActorId{1}).facts.empty();
}

} // namespace

TEST_CASE("an actor with nothing to do gets no visits, whatever its features") {
    const std::string bot = "players.other = { id = 2, at = [6, 5], party = 'p' }\n"
                            "players.bot = { id = 1, at = [5, 5], walk_ms = 0, attack_max = 1, party = 'p', ";
    const std::string npc =
        "players.other = { id = 2, at = [6, 5], slots = 1 }\n"
        "spawn.npc = { id = 1, npc = 1, at = [5, 5] }\nnpc.1 = { attack_max = 1, attack_ms = 60000, ";
    for (const std::string& toml : {
             bot + "behavior = 'hunt' }",
             bot + "behavior = 'hunt', dodge_percent = 100 }",
             bot + "behavior = 'tank' }",
             bot + "behavior = 'kite' }",
             bot + "behavior = 'gather' }",
             bot + "behavior = 'heal', skills = ['mend'] }",
             bot + "behavior = 'heal', priority = [{ skill = 'mend', when = 'always', if = 'target.hp < 9' }] }",
             npc + "auto_attack = true, priority = [{ skill = 'bolt' }] }\nskill.bolt.cost.mana = 50\n"
                   "resource.mana = { start = 0, regen = 50, regen_ms = 20000 }",
             npc + "auto_attack = true, priority = [{ skill = 'bolt' }] }\nskill.bolt.cooldown_ms = 20000",
             npc +
                 "auto_attack = true, priority = [{ skill = 'bolt', if = 'fight_ms > 20000' }] }\nskill.bolt.range = 3",
             npc + "ai = 'fierce' }\nai.fierce.skill = 'random'",
             npc + "skills = ['mend'] }\nai.classic.target = 'weakest'",
             npc + "script = 's' }\nscript.s.source = 'function on_sight_in() end'",
             std::string("players.other = { id = 2, at = [6, 5] }\nspawn.pet = { id = 1, npc = 1, at = [5, 5], master "
                         "= 2, ai = 'loyal' }"),
         }) {
        INFO(toml);
        CHECK(is_visited_later(toml, Schedule::poll));
        CHECK_FALSE(is_visited_later(toml, Schedule::events));
    }
}

TEST_CASE("an actor sleeps until a clock or another's hit points reach the limit that its formula has for them") {
    const auto first_use = [](const std::string& condition) {
        return Story("players.bait = { at = [5, 4], hp = 100 }\nnpc.2.attack_ms = 60000\nnpc.2.attack_max = 1\n"
                     "npc.2.auto_attack = true\nnpc.2.defense = 7\nspawn.cub = { id = 101, npc = 2, at = [6, 4] }\n"
                     "skill.nip.cooldown_ms = 60000\nnpc.2.attack_min = 1\nnpc.2.priority = [{ skill = 'nip', if = '" +
                     condition + "' }]")
            .run_to(130)
            .ticks(cast, 101);
    };
    // The cub's one bite and the wolf's third, in tick 42, leave 69.
    CHECK(first_use("target.hp_percent < 70") == Numbers{43});
    CHECK(first_use("69 == target.hp") == Numbers{43});
    CHECK(first_use("time_ms >= 500 * defense") == Numbers{70});
}

TEST_CASE("a healer renews an ally's status in the tick that it ends") {
    Story story(calm_wolf + "status.ward = { effect = 'defense', percent = 150, duration_ms = 5000 }\n"
                            "skill.ward = { target = 'ally', status = 'ward', range = 6 }\n"
                            "players.priest = { id = 2, at = [10, 4], behavior = 'heal', skills = ['ward'] }");
    // The priest casts once a second: first on the bait, which has the lower id, and then on itself.
    CHECK(story.run_to(210).ticks(status, bait) == Numbers{1, 101, 201});
    CHECK(story.ticks(status, 2) == Numbers{21, 121});
}

TEST_CASE("a healer wakes for a wounded ally that comes into sight") {
    Story story(mend +
                "npc.1.attack_ms = 60000\nplayers.bait = { at = [5, 4], hp = 20 }\n"
                "players.priest = { id = 2, at = [30, 30], behavior = 'heal', skills = ['mend'] }" +
                commands({"5000 1 teleport to = [31, 30]"}));
    CHECK(story.run_to(200).ticks(heal, 2) == Numbers{100});
}

TEST_CASE("a summoner replaces a summon as soon as it has died") {
    Story story("npc.1 = { attack_min = 0, attack_max = 0, skills = ['call'] }\nplayers.bait.at = [5, 4]\n"
                "skill.call = { target = 'self', summon.npc = 2 }\n"
                "npc.2 = { ai = 'still', life_ms = 5000 }\nai.still = { peace = 'stand', fight = 'none' }");
    // A summon dies at the end of its hundredth tick, and the next tick sees that.
    CHECK(story.run_to(210).ticks(summon, wolf) == Numbers{2, 103, 204});
}

TEST_CASE("a party member far away joins a fight in the tick after it begins") {
    Story story(calm_wolf +
                "players.bait = { party = 'p', attack_max = 1 }\n"
                "players.mate = { id = 2, at = [30, 4], party = 'p', behavior = 'hunt', walk_ms = 0, attack_max = 1 }" +
                commands({"5000 1 attack target = 100"}));
    // A command runs before the tick's decisions, so the mate sees the order at once.
    CHECK(story.run_to(99).actor(2).target == ActorId::none);
    CHECK(story.run_to(100).actor(2).target == ActorId{wolf});
}

TEST_CASE("a trigger sleeps until what it tests has changed") {
    const auto fires_at = [](const std::string& condition, const std::string& cause) {
        Story story(calm_wolf + "players.bait.party = 'p'\ntrigger.t = { when = [{ condition = " + condition +
                    " }], then = [{ action = 'spawn', npc = 1, at = [20, 20] }, { action = 'win' }] }\n" + cause);
        return story.run_to(300).scene_of(bait).now.n;
    };
    CHECK(fires_at("'time', time = '5s'", "") == 100);
    CHECK(fires_at("'player_enters', area = [30, 30, 2, 2]", commands({"5000 1 teleport to = [31, 31]"})) == 100);
    CHECK(fires_at("'player_leaves', area = [9, 4, 1, 1]", commands({"5000 1 logout"})) == 100);
    CHECK(fires_at("'dead', npc = 1", commands({"5000 100 kill"})) == 100);
    CHECK(fires_at("'party_dead', party = 'p'", "players.bait.life_ms = 5000") == 101);
    // Triggers are tested before any of that tick's actions, so the next tick sees the variable.
    CHECK(fires_at("'variable', variable = 'v', equals = 1",
                   action_at(5000, "'set_variable', variable = 'v', value = 1")) == 101);
    CHECK(fires_at("'wave_cleared'", action_at(50, "'spawn', npc = 2, at = [30, 30]") + "\nnpc.2.life_ms = 5000") ==
          101);
}

TEST_CASE("a scene finds its NPCs after waves have grown it a hundredfold") {
    Story story(
        "scene.yard.size = 200\nnpc.2 = { ai = 'still', hp = 1 }\nai.still = { peace = 'stand', fight = 'none' }\n"
        "skill.blast = { target = 'self', radius = 300 }\nplayers.bait = { attack_min = 5, attack_max = 5, skills = "
        "['blast'] }\n"
        "trigger.t = { every_ms = 50, when = [{ condition = 'variable', variable = 'v', max = 9 }], then = ["
        "{ action = 'set_variable', variable = 'v', add = 1 }, { action = 'spawn', npc = 2, count = 100, at = [100, "
        "100], spread = 99 }] }" +
        commands({"1000 1 cast skill = 'blast', to = [9, 4]"}));
    CHECK(story.run_to(21).metric("kills") == Value(1000));
}

} // namespace npcsim::testing::watches_test
