#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::diff_test {
namespace {

/// Records a scenario as it is and with `changes`, and compares the two.
struct TwoRuns : Sandbox {
    TwoRuns(const Texts& run, const Texts& changes) {
        copy_from("scenarios");
        Texts command{"run"};
        command.insert(command.end(), run.begin(), run.end());
        command.insert(command.end(), {"--record", "a.npcr"});
        npcsim(command);
        command.back() = "b.npcr";
        command.insert(command.end(), changes.begin(), changes.end());
        npcsim(command);
    }
    [[nodiscard]] Output text() const { return npcsim({"diff", "a.npcr", "b.npcr"}); }
    [[nodiscard]] Value json() const { return npcsim({"diff", "a.npcr", "b.npcr", "--json"}).json(); }
};

} // namespace

TEST_CASE("diff names the first tick and actor and field with both values") {
    for (const char* detail : {"state", "hash"}) {
        const TwoRuns runs({"duel.toml", "--detail", detail},
                           {"--set", "players.dummy.defense=7", "--set", "npc.1.exp=3"});
        CHECK(runs.text().exit_code == 1);
        const Value result = runs.json();
        CHECK(result["same"] == Value(false));
        CHECK(result["tick"] == Value(15));
        CHECK(result["differences"].to_toml() == R"([{ scene = "yard", id = 1, field = "hp", a = 75, b = 77 }])");
        CHECK(
            result["settings"].to_toml() ==
            R"([{ key = "npc.1.exp", a = 0, b = 3, read = false }, { key = "players.dummy.defense", a = 5, b = 7, read = true }])");
    }
}

TEST_CASE("diff of the classic world with and without watchful.toml") {
    const TwoRuns runs({"classic/classic.toml", "--duration", "10s"}, {"--tuning", "classic/watchful.toml"});
    const Value result = runs.json();
    // An elite that sees further is the first to set out.
    const Value& first = result["differences"].list().at(0);
    CHECK(first["id"].integer() > 101'000);
    CHECK(first["field"] == Value("state"));
    CHECK(first["a"] == Value("wander"));
    CHECK(first["b"] == Value("chase"));
    CHECK(result["settings"].list().size() == 3);
    CHECK_SAYS(runs.text().out, "npc.1003.alert_radius   8     12   read in that tick");

    const std::string before = std::to_string(result["tick"].integer() - 1);
    CHECK(runs.hash_of({"classic/classic.toml", "--ticks", before}) ==
          runs.hash_of({"classic/classic.toml", "--ticks", before, "--tuning", "classic/watchful.toml"}));
}

TEST_CASE("a tuning that never matters gives same") {
    const TwoRuns runs({"duel.toml"}, {"--set", "npc.1.pursue_radius=15", "--set", "npc.1.name=Dog"});
    CHECK(runs.text().exit_code == 0);
    CHECK(runs.text().out.starts_with("same"));
    CHECK(runs.json()["same"] == Value(true));
    CHECK(runs.json()["settings"].list().size() == 2);
}

TEST_CASE("diff copes with different lengths and with an actor on one side only") {
    const Value longer = TwoRuns({"duel.toml"}, {"--ticks", "500"}).json();
    CHECK(longer["same"] == Value(false));
    CHECK(longer["tick"] == Value(401));

    const Value more = TwoRuns({"duel.toml"}, {"--set", "spawn.den.count=2"}).json();
    CHECK(more["differences"].list().at(0).to_toml() ==
          R"({ scene = "yard", id = 101, field = "state", a = nothing, b = "wander" })");
}

TEST_CASE("a cut recording verifies as far as it goes and exits 2") {
    const TwoRuns runs({"artillery.toml"}, {});
    runs.write("b.npcr", runs.read("b.npcr").substr(0, 50'000));
    CHECK_SAYS(runs.error_of({"replay", "a.npcr", "b.npcr"}),
               "b.npcr: the recording is cut: its run did not finish. It verifies up to tick");
    CHECK_SAYS(runs.error_of({"diff", "a.npcr", "b.npcr"}), "b.npcr: the recording is cut");
    CHECK_SAYS(runs.error_of({"replay", "duel.toml"}), "duel.toml: this is not an npcsim recording");
}

TEST_CASE("a damaged recording names the chunk") {
    const TwoRuns runs({"duel.toml"}, {});
    std::string bytes = runs.read("b.npcr");
    bytes[100] = static_cast<char>(~bytes[100]);
    runs.write("b.npcr", bytes);
    CHECK_SAYS(runs.error_of({"replay", "b.npcr"}), "b.npcr: chunk 1 (head, at byte 12) is damaged");
}

TEST_CASE("diff gives each side's events and dice and the spread and the metrics") {
    for (const char* detail : {"state", "hash"}) {
        const Value result =
            TwoRuns({"duel.toml", "--detail", detail, "--duration", "1m"}, {"--set", "players.dummy.defense=25"})
                .json();
        CHECK(result["cause"]["id"] == Value(1));
        CHECK(result["cause"]["a"]["events"].list().at(0)["damage"] == Value(25));
        CHECK(result["cause"]["b"]["events"].list().at(0)["damage"] == Value(5));
        CHECK(result["cause"]["b"]["dice"].to_toml() == R"([{ name = "damage roll", value = 30 }])");
        CHECK(result["spread"].list().front().to_toml() ==
              "{ tick = 15, actors = 2, differing_actors = 1, differing_fields = 1 }");
        CHECK(result["spread"].list().back()["differing_actors"] == Value(2));
        CHECK_SAYS(result["metrics"].to_toml(),
                   R"({ metric = "time_in_attack_ms", a = 3050, b = 19050 })"); // 4 bites, or 20
    }
}

TEST_CASE("diff blames the seed where dice differ and a spawn's key where spawns do") {
    CHECK_SAYS(TwoRuns({"artillery.toml"}, {"--seed", "2"}).text().out, "seed     1  2  read in that tick");
    CHECK_SAYS(TwoRuns({"duel.toml"}, {"--set", "spawn.den.count=2"}).text().out,
               "spawn.den.count  1  2  read in that tick");
}

TEST_CASE("keys that an older recording lacks are no difference") {
    const TwoRuns runs({"siege/siege.toml", "--duration", "2m"}, {});
    CHECK(runs.npcsim({"diff", project_file("replays/siege.npcr"), "a.npcr", "--json"})
              .json()["settings"]
              .list()
              .empty());
}

} // namespace npcsim::testing::diff_test
