#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::pets_test {
namespace {

using enum EventKind;

constexpr int pet = 200;

/// A harmless wolf, and beside it a pet of the bait that attacks it for 25 a second from tick 2. The bait is far off.
const std::string pet_fights = R"(
scene.cave.size = 9
npc.1 = { attack_min = 0, attack_max = 0, run_ms = 0, exp = 40, drops = ['pelt'] }
drop.pelt.items = [{ item = 'pelt' }]
npc.2.attack_min = 25
npc.2.attack_max = 25
npc.2.wander_radius = 0
spawn.pet = { id = 200, npc = 2, scene = 'yard', at = [5, 4], master = 1 }
players.bait.at = [30, 30]
)";

/// A loyal pet beside the bait, with nothing to fight.
const std::string companion = R"(
scene.cave.size = 9
spawn.wolf.count = 0
ai.pet = { base = 'loyal', travels_with_master = true }
npc.2.ai = 'pet'
spawn.pet = { id = 200, npc = 2, scene = 'yard', at = [9, 5], master = 1, respawn_ms = 500 }
)";
const std::string to_cave = "500 1 teleport scene = 'cave', to = [2, 2]";

void check_bait_earned_the_wolf(const Story& story) {
    CHECK(story.metric("kills.players.bait") == Value(1));
    CHECK(story.metric("damage_dealt.players.bait") == Value(100));
    CHECK(story.metric("exp.players.bait") == Value(40));
    CHECK(story.metric("damage_between_npcs") == Value(0));
    CHECK_FALSE(story.metric("time_to_kill_ms.players.bait").is_null());
    const Items& items = story.scene_of(wolf).items();
    REQUIRE_FALSE(items.empty());
    CHECK(items[items.oldest()].owner == ActorId{bait});
}

} // namespace

TEST_CASE("what a pet does counts for its master alive or dead or away") {
    for (const std::string& fate :
         {std::string(), std::string("players.bait.life_ms = 500"), commands({"500 1 logout"}), commands({to_cave})}) {
        INFO(fate);
        check_bait_earned_the_wolf(Story(pet_fights + fate).run_to(99));
    }
}

TEST_CASE("what a pet's summon does with its areas and statuses counts for the player") {
    const std::string summoner = pet_fights +
                                 "npc.2.skills = ['call']\nnpc.2.attack_ms = 99000\nplayers.bait.life_ms = 500\n"
                                 "skill.call = { target = 'self', summon.npc = 3 }\nrules.summon_corpse_ticks = 0\n"
                                 "npc.3 = { attack_min = 25, attack_max = 25, attack_ms = 99000, attack_range = 9, "
                                 "life_ms = 500, skills = ['s'] }\n";
    for (const char* skill :
         {"skill.s.area.life_ms = 9000",
          "skill.s.status = 's'\nstatus.s = { effect = 'damage', amount = 25, duration_ms = 9000 }"}) {
        INFO(skill);
        Story story(summoner + skill);
        check_bait_earned_the_wolf(story.run_to(99));
        CHECK(story.scene_of(wolf).own_state().wave_size == 0);
    }
}

TEST_CASE("a pet's healing counts for its master and a pet gun keeps its shell hits") {
    Story healing("players.bait.at = [5, 4]\nnpc.2 = {}\nspawn.pet = { id = 200, npc = 2, at = [30, 30], master = 1 }\n"
                  "skill.mend = { target = 'ally', heal = 7 }" +
                  commands({"500 200 cast skill = 'mend', target = 1"}));
    CHECK(healing.run_to(20).metric("healing.players.bait") == Value(7));
    CHECK(healing.metric("npc_healing") == Value(0));

    Story gun(pet_fights + "npc.2.kind = 'gun'\nnpc.2.skills = ['shell']\nskill.shell.radius = 2");
    check_bait_earned_the_wolf(gun.run_to(99));
    CHECK(gun.metric("shell_hits.npc.2") == Value(4));
}

TEST_CASE("a pet that turns on its master counts for itself") {
    Story story("spawn.wolf.master = 1\nnpc.1.faction = 'monsters'\nplayers.bait.hp = 10");
    CHECK(story.run_to(30).metric("damage_taken.npc.1") == Value(10));
    CHECK(story.metric("damage_dealt") == Value(0));
    CHECK(story.metric("player_deaths") == Value(1));
    CHECK(story.metric("kills") == Value(0));
}

TEST_CASE("a hunter waits for the drops of its pet's kill") {
    Story story(
        "ai.classic.aggressive = false\nnpc.1.drops = ['pelt']\ndrop.pelt.items = [{ item = 'pelt' }]\n"
        "spawn.next = { id = 101, npc = 1, at = [9, 10] }\nspawn.pet = { id = 200, npc = 2, at = [5, 4], master = 1 }\n"
        "npc.2 = { ai = 'loyal', attack_min = 100, attack_max = 100 }\n"
        "players.bait = { behavior = 'hunt', attack_min = 1, attack_max = 1, attack_range = 6 }");
    story.run_to(40);
    CHECK(story.ticks(pickup, bait).at(0) < story.ticks(attack, bait).at(1));
}

TEST_CASE("a pet is an ally of its master's party and of no other party") {
    const auto healed = [](const std::string& parties) {
        Story story("players.bait.at = [30, 30]\nnpc.2 = { ai = 'meek', wander_radius = 0 }\nai.meek.fight = 'none'\n"
                    "spawn.pet = { id = 200, npc = 2, at = [5, 4], master = 1 }\nskill.mend = { target = 'ally', range "
                    "= 9, heal = 30 }\n"
                    "players.priest = { id = 2, at = [12, 4], run_ms = 0, behavior = 'heal', skills = ['mend'], party "
                    "= 'p' }\n" +
                    parties);
        return story.run_to(50).others(heal, 2);
    };
    CHECK(healed("players.bait.party = 'p'") == Numbers{pet});
    CHECK(healed("players.bait.party = 'q'").empty());
}

TEST_CASE("a follower returns to where its master is now") {
    const std::string hunt = "npc.1 = { hp = 300, run_ms = 0 }\nspawn.wolf.at = [24, 4]\nplayers.bait = { attack_min = "
                             "100, attack_max = 100 }\n"
                             "npc.2 = { ai = 'loyal', attack_min = 1, attack_max = 1 }\nspawn.pet = { id = 200, npc = "
                             "2, at = [9, 5], master = 1 }\n";
    for (const std::string way : {"ai.loyal.return_by = 'teleport'", "ai.loyal.return_by = 'walk'"}) {
        Story story(hunt + way + commands({"0 1 attack target = 100"}));
        REQUIRE(story.run_to(150).ticks(death, wolf).size() == 1);
        for (const Event& step : story.events(move, pet)) CHECK((step.tick.n < 60 || step.cell.x > 20));

        // The master goes on while the pet walks back.
        Story left(hunt + way +
                   commands({"0 1 attack target = 100", "4000 1 teleport to = [24, 30]", "4000 100 kill",
                             "4500 1 teleport to = [39, 20]"}));
        CHECK(left.run_to(190).actor(pet).state == State::follow);
        CHECK(within(left.actor(pet).cell, {39, 20}, 3));
    }
}

TEST_CASE("a travelling pet teleports with its master") {
    CHECK(Story(companion + commands({"500 1 teleport to = [30, 30]"})).run_to(10).ticks(move, pet).back() == 10);
    CHECK(
        within(Story(companion + commands({"500 1 teleport to = [30, 30]"})).run_to(10).actor(pet).cell, {30, 30}, 1));

    Story story(companion + commands({to_cave, "1000 200 kill", "3000 1 teleport scene = 'yard', to = [20, 20]"}));
    CHECK(story.run_to(10).scene_of(pet).plan.row == "cave");
    CHECK(story.run_to(40).cells(spawn, pet) == Cells{{9, 5}, {2, 2}});
    CHECK(story.run_to(70).scene_of(pet).plan.row == "yard");
    CHECK(within(story.actor(pet).cell, {20, 20}, 1));
}

TEST_CASE("a pet stays behind without the key or without room") {
    CHECK(Story(companion + "spawn.other = { id = 300, npc = 1, scene = 'yard', at = [9, 6], master = 1 }" +
                commands({to_cave}))
              .run_to(20)
              .scene_of(300)
              .plan.row == "yard");
    Story full(companion + "scene.cave.max_objects = 1" + commands({to_cave}));
    CHECK(full.run_to(20).scene_of(pet).plan.row == "yard");
    CHECK(full.metric("refused_spawns") == Value(1));
}

TEST_CASE("a travelling summon is not dismissed and a pet comes home with its dead master") {
    Story story(
        companion +
        "skill.call = { target = 'self', summon.npc = 2 }\nplayers.bait = { life_ms = 2000, respawn_ms = 500 }" +
        commands({"0 1 cast skill = 'call'", to_cave}));
    const auto minion = static_cast<int>(story.run_to(30).others(summon, bait).at(0));
    CHECK(story.scene_of(minion).plan.row == "cave");
    CHECK(story.actor(minion).alive());
    CHECK(story.run_to(60).scene_of(pet).plan.row == "yard");
    CHECK(within(story.actor(pet).cell, {9, 4}, 1));
}

TEST_CASE("a travelling pet leaves its fight and its script can end the run in another scene") {
    Story story(pet_fights +
                "ai.classic.travels_with_master = true\nnpc.2.script = 's'\n"
                "script.s.source = 'function on_init() sim.timer(1000) end function on_timer() sim.win() end'" +
                commands({to_cave}));
    CHECK(story.run_to(99).states(pet).back() == "10 wander changed");
    CHECK(story.hate(wolf, pet) == -1);
    CHECK(story.metric("duration_ms") == Value(21 * 50));
}

} // namespace npcsim::testing::pets_test
