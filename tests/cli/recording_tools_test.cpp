#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::recording_tools_test {
namespace {

/// The bundled scenarios, one of them recorded as a.npcr.
struct Recorded : Sandbox {
    explicit Recorded(Texts run) {
        copy_from("scenarios");
        run.insert(run.begin(), {"run", "--record", "a.npcr", "--json"});
        result = npcsim(run).json();
    }
    Value result;
};

} // namespace

TEST_CASE("inspect shows any tick of either detail") {
    for (const char* detail : {"state", "hash"}) {
        const Recorded files({"duel.toml", "--detail", detail});
        // The first bite lands in tick 15, for 25.
        const auto hp_at = [&](const char* tick) {
            return files.npcsim({"inspect", "a.npcr", "--tick", tick, "--id", "1", "--json"})
                .json()["actors"]
                .list()
                .at(0)["hp"];
        };
        CHECK(hp_at("14") == Value(100));
        CHECK(hp_at("15") == Value(75));
        CHECK_SAYS(files.npcsim({"inspect", "a.npcr", "--at", "1s", "--id", "100"}).out, "hate[1].hate");
        CHECK(files.npcsim({"inspect", "a.npcr", "--json"}).json()["hash"] == files.result["hash"]);
        CHECK_SAYS(files.error_of({"inspect", "a.npcr", "--tick", "401"}), "It has ticks 1 to 400");
        CHECK_SAYS(files.error_of({"inspect", "a.npcr", "--id", "7"}), "there is no actor 7");
    }
}

TEST_CASE("seeking gives one state by changes and by simulating") {
    const Recorded files({"town/town.toml"});
    files.npcsim({"run", "town/town.toml", "--record", "b.npcr", "--detail", "hash"});
    for (const char* tick : {"1", "767", "768", "769", "3600"}) {
        const std::string state = files.npcsim({"inspect", "a.npcr", "--tick", tick, "--json"}).out;
        CHECK(state.size() > 1000);
        CHECK(state == files.npcsim({"inspect", "b.npcr", "--tick", tick, "--json"}).out);
    }
}

TEST_CASE("explain gives the numbers behind a leash and the hate list") {
    const std::string story = Recorded({"leash.toml"}).npcsim({"explain", "a.npcr", "--id", "100"}).out;
    CHECK_SAYS(story, "chase → return: 8 cells from home, pursue_radius 8");
    CHECK_SAYS(story, "hate: 50 for 1");
    CHECK_SAYS(story, "it sees a player, 4 cells to the enemy, alert_radius 5");
}

TEST_CASE("explain gives the numbers that statuses made of attack and defense and speed and why a cast fizzles") {
    const Sandbox files;
    files.write("s.toml", R"(
duration = "4s"
scene.yard.size = 30
status.rage = { effect = "attack", percent = 150, duration_ms = 9000 }
status.crack = { effect = "defense", percent = 50, duration_ms = 9000 }
status.rush = { effect = "haste", percent = 200, duration_ms = 9000 }
skill.rage = { target = "self", status = "rage" }
skill.rush = { target = "self", status = "rush" }
skill.crack.status = "crack"
skill.bolt.warmup_ms = 500
npc.1 = { hp = 900, defense = 20, wander_radius = 0, run_ms = 0 }
spawn.dummy = { id = 100, npc = 1, at = [4, 4] }
players.p = { id = 1, at = [5, 4], attack_min = 40, attack_max = 40, attack_ms = 200 }
)" + commands({"0 1 cast skill = 'rage'", "500 1 cast skill = 'rush'", "1000 1 cast skill = 'crack', target = 100",
               "1500 1 attack target = 100", "2000 1 cast skill = 'bolt', target = 100",
               "2250 1 teleport to = [20, 4]"}));
    REQUIRE(files.npcsim({"run", "s.toml", "--record", "a.npcr"}).exit_code == 0);
    const auto explained = [&](const char* id, const char* tick) {
        return files.npcsim({"explain", "a.npcr", "--id", id, "--tick", tick}).out;
    };
    for (const char* id : {"1", "100"})
        CHECK_SAYS(explained(id, "30"),
                   "for 50: roll 40 of 40..40, 60 with statuses, defense 10 (20 without statuses)");
    CHECK_SAYS(explained("1", "30"), "ms to the next attack with statuses 100");
    CHECK_SAYS(explained("1", "50"),
               "fizzles with bolt: out_of_range, 16 cells to the target, 3 cells of reach with the leeway");
}

TEST_CASE("explain gives the quadrant counts behind a shell") {
    const Recorded files({"artillery.toml", "--detail", "hash"});
    CHECK_SAYS(files.npcsim({"explain", "a.npcr", "--id", "100", "--tick", "1"}).out,
               "enemies north-west 3, north-east 0, south-west 0, south-east 1, so");
    CHECK_SAYS(files.error_of({"explain", "a.npcr", "--id", "77"}), "there is no actor 77");
}

TEST_CASE("every transition but the death cycle's next step is explained") {
    for (const auto& [scenario, id] : {std::pair{"town/town.toml", "100"},
                                       {"town/town.toml", "200"},
                                       {"town/town.toml", "302"},
                                       {"boss/boss.toml", "100"}}) {
        const Value story = Recorded({scenario}).npcsim({"explain", "a.npcr", "--id", id, "--json"}).json();
        int transitions = 0;
        for (const Value& moment : story["moments"].list()) {
            for (const Value& line : moment["text"].list()) {
                if (line.text().find("→") == std::string::npos || line.text().starts_with("d")) continue;
                CHECK_SAYS(line.text(), ": ");
                ++transitions;
            }
        }
        CHECK(transitions > 2);
    }
}

TEST_CASE("a branch without changes ends on the original's hash and metrics") {
    for (const char* scenario : {"dungeon/dungeon.toml", "lich/lich.toml", "town/town.toml"}) {
        const Recorded files({scenario});
        for (const char* time : {"0s", "50ms", "38400ms", "1m"}) {
            CHECK(files.npcsim({"run", "--from", "a.npcr", "--at", time, "--json"}).json() == files.result);
        }
    }
}

TEST_CASE("a branch takes up new settings at its moment and its recording replays") {
    const Recorded files({"duel.toml"});
    // Bites of 25 land in ticks 15 and 35, and after 2 s they take 50.
    const Output branch = files.npcsim({"run", "--from", "a.npcr", "--at", "2s", "--set", "npc.1.attack_min=55",
                                        "--set", "npc.1.attack_max=55", "--record", "b.npcr", "--paranoid", "--json"});
    CHECK(branch.json()["metrics"]["damage_taken"] == Value(25 + 25 + 50));
    CHECK(files.npcsim({"diff", "a.npcr", "b.npcr", "--json"}).json()["tick"] == Value(55));
    files.npcsim({"run", "--from", "b.npcr", "--at", "2500ms", "--seed", "2", "--record", "c.npcr"});
    CHECK(files.npcsim({"replay", "b.npcr", "c.npcr"}).exit_code == 0);
    CHECK(files.npcsim({"replay", "b.npcr", "c.npcr", "--current"}).exit_code == 0);
}

TEST_CASE("a branch to another profile or kind takes effect at once") {
    const Recorded files({"duel.toml"});
    for (const char* change : {"ai.classic.fight=none", "npc.1.kind=service"}) {
        CHECK(files.npcsim({"run", "--from", "a.npcr", "--at", "1s", "--set", change, "--paranoid", "--json"})
                  .json()["metrics"]["damage_taken"] == Value(25));
    }
}

TEST_CASE("a branch refuses what its state cannot follow") {
    const Recorded files({"duel.toml"});
    const auto error = [&](const char* change) {
        return files.error_of({"run", "--from", "a.npcr", "--at", "2s", "--set", change});
    };
    CHECK_SAYS(error("tick_ms=20"), "cannot change tick_ms");
    CHECK_SAYS(error("spawn.den.count=2"), "cannot change who exists, as this does for spawn.den");
    CHECK_SAYS(error("duration=1s"), "ends before --at");
    CHECK_SAYS(files.error_of({"run", "--from", "a.npcr", "--at", "1h"}), "there is no tick 72000");
    CHECK_SAYS(files.error_of({"run", "--from", "a.npcr", "--record", "a.npcr"}), "also an input");
}

TEST_CASE("shrink takes the classic world with and without watchful.toml to at most 3 actors") {
    const Sandbox files;
    files.copy_from("scenarios/classic");
    CHECK(files.npcsim({"shrink", "classic.toml", "watchful.toml", "-o", "small.toml", "--json"})
              .json()["actors"]
              .integer() <= 3);
    for (const char* name : {"classic.toml", "watchful.toml", "npc.dict", "map1.pos"})
        std::filesystem::remove(files.path(name));
    CHECK(files.hash_of({"small.toml"}) != files.hash_of({"small.toml", "--tuning", "small.b.toml"}));
    CHECK(files.hash_of({"small.toml", "--set", "duration-=50ms"}) ==
          files.hash_of({"small.toml", "--tuning", "small.b.toml", "--set", "duration-=50ms"}));
    CHECK_SAYS(files.error_of({"shrink", "small.toml", "--try", "npc.*.name=x"}), "never part");
}

TEST_CASE("shrink keeps a failed expectation failing in a scenario that runs by itself") {
    const Sandbox files;
    files.copy_from("scenarios");
    std::filesystem::create_directory(files.path("out"));
    const Value result = files
                             .npcsim({"shrink", "dungeon/dungeon.toml", "--set", "expect.kills.max=0", "--set",
                                      "expect.kills.min=0", "-o", "out/small.toml", "--json"})
                             .json();
    CHECK(std::tuple(result["actors"], result["scenes"], result["commands"]) ==
          std::tuple(2, 1, 0)); // a killer and its kill
    std::filesystem::remove_all(files.path("dungeon"));
    CHECK_SAYS(files.npcsim({"run", "out/small.toml"}).err, "kills is 1, expected 0");
    CHECK_SAYS(files.error_of({"shrink", "duel.toml"}), "no expectation fails");
}

TEST_CASE("the commands that shrink prints are quoted for a shell") {
    const Sandbox files;
    files.copy_from("scenarios");
    const Output shrunk = files.npcsim({"shrink", "duel.toml", "--try", "npc.*.hp+=1", "-o", "a duel.toml"});
    CHECK_SAYS(shrunk.out, "npcsim run 'a duel.toml' --record a.npcr");
    CHECK_SAYS(shrunk.out, "npcsim run 'a duel.toml' --tuning 'a duel.b.toml' --record b.npcr");
}

TEST_CASE("a shrunk scenario keeps its scripts") {
    const Sandbox files;
    files.copy_from("scenarios");
    REQUIRE(files.npcsim({"shrink", "lich/lich.toml", "--try", "status.cursed.amount=26"}).exit_code == 0);
    CHECK_SAYS(files.read("shrunk.toml"), "function on_timer(self)\n");
    CHECK(files.hash_of({"shrunk.toml"}) != files.hash_of({"shrunk.toml", "--tuning", "shrunk.b.toml"}));
}

} // namespace npcsim::testing::recording_tools_test
