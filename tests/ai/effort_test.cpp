#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::effort_test {
namespace {

using enum EventKind;

/// In tick 5 the bait gives the wolf a status for 40 ticks, so the wolf loses ticks 6 to 44.
std::string hexed(const char* effect, const Texts& more = {}) {
    Texts all{"250 1 cast target = 100, skill = 'hex'"};
    all.insert(all.end(), more.begin(), more.end());
    return fmt::format("status.s = {{ effect = '{}', duration_ms = 2000 }}\n", effect) +
           "skill.hex = { range = 40, status = 's' }\nplayers.bait.attack_min = 60\nplayers.bait.attack_max = 60\n" +
           commands(all);
}

/// From tick 2 on, the wolf chases a bait that is too far off to catch soon.
const std::string long_chase = "players.bait.at = [39, 4]\nnpc.1.alert_radius = 40\nnpc.1.pursue_radius = 99\n";

/// The wolf's first return, as "tick return reason".
std::string first_return(const std::string& toml) {
    for (const std::string& change : Story(toml).run_to(150).states(wolf)) {
        if (change.find("return") != std::string::npos) return change;
    }
    return "";
}

} // namespace

TEST_CASE("give_up_ms and pursue_ms stand still under a stun and a root") {
    CHECK(first_return(long_chase + "npc.1.give_up_ms = 1000") == "22 return gave_up");
    for (const char* effect : {"stun", "root"}) {
        CHECK(first_return(long_chase + "npc.1.give_up_ms = 1000\n" + hexed(effect)) == "61 return gave_up");
        CHECK(first_return(long_chase + "ai.classic.pursue_ms = 1000\n" + hexed(effect)) ==
              "61 return pursuit_timeout");
    }
}

TEST_CASE("give_up_ms runs on for a rooted NPC that can attack") {
    CHECK(
        first_return("players.bait.at = [5, 4]\nplayers.bait.avoid = 1\nnpc.1.accuracy = 0\nnpc.1.give_up_ms = 1000\n" +
                     hexed("root")) == "22 return gave_up");
}

TEST_CASE("a warm-up does not use up give_up_ms") {
    const std::string slow_caster =
        "players.bait.at = [5, 4]\nnpc.1.give_up_ms = 1000\nnpc.1.skills = ['slam']\nskill.slam.warmup_ms = 2000\n";
    CHECK(first_return(slow_caster).empty());
    // A caster that misses and then waits has lost only ticks 3 to 41.
    CHECK(first_return(slow_caster + "npc.1.attack_ms = 99000\nnpc.1.accuracy = 0\nplayers.bait.avoid = 1") ==
          "61 return gave_up");
}

TEST_CASE("a hit over time during a stun restarts give_up_ms from the end of the stun") {
    // The venom's only pulse comes in tick 22, and the stun is over in tick 45.
    CHECK(first_return("players.bait.at = [5, 4]\nnpc.1 = { give_up_ms = 1500, attack_ms = 99000, skills = ['sting'] "
                       "}\nskill.sting.status = 'venom'\n"
                       "status.venom = { effect = 'damage', amount = 1 }\n" +
                       hexed("stun")) == "75 return gave_up");
}

TEST_CASE("the AI budget does not use up give_up_ms") {
    // Two wolves that want to step in every tick get every other tick, so 20 ticks of effort take about 40.
    Story story(long_chase + "npc.1.give_up_ms = 1000\nnpc.1.run_ms = 50\nspawn.wolf.count = 2\nrules.ai_budget = 1");
    CHECK(story.run_to(50).cells(move, wolf).at(19) == Cell{24, 4});
    CHECK(story.metric("leashes") == Value(2));
}

TEST_CASE("a rooted NPC flees for all of flee_ms once the root ends") {
    Story story(
        "spawn.wolf.at = [20, 20]\nplayers.bait.at = [19, 20]\nnpc.1.flee_percent = 50\nai.classic.flee_ms = 600\n" +
        hexed("root"));
    CHECK(story.run_to(56).ticks(move, wolf) == Numbers{45, 49, 53});
    CHECK(story.run_to(57).states(wolf).back() == "57 chase flee_over");
}

TEST_CASE("a stun in mid-flight moves flee_ms and give_up_ms once each") {
    // The flight begins in tick 3, and its 12 ticks and the 39 lost ones are added to the give-up tick, 22.
    Story story(long_chase + "spawn.wolf.at = [20, 20]\nnpc.1.give_up_ms = 1000\nai.classic.flee_ms = 600\n" +
                action_at(100, "'flee', id = 100") + hexed("stun"));
    const Texts states = story.run_to(73).states(wolf);
    CHECK(Texts(states.begin() + 2, states.end()) == Texts{"3 flee low_hp", "54 chase flee_over", "73 return gave_up"});
}

TEST_CASE("a pause does not outlast the NPC's life") {
    // The second life begins in tick 15, and its chase in tick 17.
    CHECK(first_return(long_chase + "npc.1.give_up_ms = 1000\nspawn.wolf.respawn_ms = 50\n" +
                       hexed("stun", {"500 100 kill"})) == "37 return gave_up");
}

TEST_CASE("with look_before_return an NPC turns on the next enemy in sight") {
    const std::string two = "players.bait = { at = [5, 4], hp = 10 }\nplayers.next = { id = 2, at = [7, 4] }\n";
    CHECK(Story(two).run_to(3).states(wolf).back() == "3 return no_enemy");
    Story looking(two + "ai.classic.look_before_return = true");
    CHECK(looking.run_to(3).states(wolf).back() == "3 chase player_in_sight");
    CHECK(looking.actor(wolf).target == ActorId{2});
    CHECK(first_return("players.bait = { at = [5, 4], hp = 10 }\nai.classic.look_before_return = true") ==
          "3 return no_enemy");
}

TEST_CASE("a return may dismiss summons and reset cooldowns") {
    const std::string boss =
        "players.bait.at = [5, 4]\nnpc.1.skills = ['call']\nnpc.2.alert_radius = 0\n"
        "skill.call = { target = 'self', cooldown_ms = 99000, summon = { npc = 2, max = 9, outlives_master = true } }" +
        commands({"1000 1 logout", "2000 1 login"});
    Story plain(boss);
    CHECK(plain.run_to(60).ticks(summon, wolf) == Numbers{2});
    CHECK(plain.metric("npc_deaths.npc.2") == Value(0));
    CHECK(Story(boss + "ai.classic.reset_cooldowns_on_return = true").run_to(60).ticks(summon, wolf) == Numbers{2, 40});
    Story dismissing(boss + "ai.classic.dismiss_summons_on_return = true");
    CHECK(dismissing.run_to(19).metric("npc_deaths.npc.2") == Value(0));
    CHECK(dismissing.run_to(20).metric("npc_deaths.npc.2") == Value(1));
}

TEST_CASE("triggers and scripts learn of each return") {
    const std::string twice = commands({"1000 1 logout", "2000 1 login", "3000 1 logout"});
    for (const std::string who : {"id = 100", "npc = 1"}) {
        for (const char* way : {"ai.classic.return_by = 'walk'", "ai.classic.return_by = 'teleport'"}) {
            Story story(twice + "trigger.t = { repeat = true, when = [{ condition = 'returned', " + who +
                        " }], then = [{ action = 'next_wave' }] }\n" + way);
            CHECK(story.run_to(99).ticks(wave, -1) == Numbers{20, 60});
        }
    }
    Story scripted(twice + "npc.1.script = 's'\nscript.s.source = 'function on_return(self) sim.next_wave() end'");
    CHECK(scripted.run_to(99).ticks(wave, -1) == Numbers{20, 60});
    CHECK_THROWS(Story("trigger.t = { when = [{ condition = 'returned' }], then = [{ action = 'win' }] }"));
    CHECK_THROWS(Story("trigger.t = { when = [{ condition = 'returned', id = 1 }], then = [{ action = 'win' }] }"));
}

} // namespace npcsim::testing::effort_test
