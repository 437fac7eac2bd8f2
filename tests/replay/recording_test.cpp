#include "core/error.hpp"
#include "formats/loader.hpp"
#include "replay/state/snapshot.hpp"
#include "replay/verify.hpp"
#include "study/runner/single_run.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::recording_test {
namespace {

Scenario bundled(const std::string& name, const Texts& changes = {}) {
    Inputs inputs{project_file("scenarios/" + name), {}, {}, {}, {}};
    for (const std::string& change : changes) inputs.overrides.push_back({change, change});
    Diagnostics diagnostics;
    return load(inputs, diagnostics).scenario;
}

/// Records a run of `played` in a file that claims the settings of `claimed`, as if the rules had changed since.
void record(const Path& path, const Scenario& claimed, const Scenario& played, Detail detail = Detail::state) {
    Recorder recorder(path, {claimed}, detail, {});
    run_once({played}, {.recorder = &recorder});
    recorder.commit();
}

bool verifies_as_complete(const Path& path) {
    try {
        Recording recording(path);
        return !first_mismatch(recording, recording.history(), {}) && !recording.is_cut();
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

TEST_CASE("a recording's changes rebuild the state of any tick") {
    const Sandbox files;
    const Scenario scenario = bundled("dungeon/dungeon.toml");
    record(files.path("a.npcr"), scenario, scenario);
    Recording recording(files.path("a.npcr"));
    World world(*scenario.content, 1);
    for (const std::uint32_t tick : {1, 2, 256, 257, 600, 767, 768, 769, 2500, 3600}) {
        world.advance_to(Tick{tick});
        CHECK(differences(recording.state_at(Tick{tick}), StateTable::of(world)).empty());
        CHECK(recording.hash_at(Tick{tick}) == world.hash());
        CHECK(recording.try_to_simulate_to(Tick{tick}).value().world().hash() == world.hash());
    }
    CHECK_FALSE(differences(recording.state_at(Tick{1}), StateTable::of(world)).empty());
}

TEST_CASE("a recording that this build does not reproduce names the tick and the actor and the field") {
    const Sandbox files;
    record(files.path("a.npcr"), bundled("duel.toml"), bundled("duel.toml", {"players.dummy.defense=6"}));
    const Output outcome = files.npcsim({"replay", "a.npcr", "--json"});
    CHECK(outcome.exit_code == 1);
    const Value result = outcome.json()["recordings"].list().at(0);
    CHECK(result["tick"] == Value(15));
    CHECK(result["differences"].to_toml() == R"([{ scene = "yard", id = 1, field = "hp", a = 76, b = 75 }])");
}

TEST_CASE("diff says so where it cannot simulate a recording of hashes again") {
    const Sandbox files;
    record(files.path("a.npcr"), bundled("duel.toml"), bundled("duel.toml"));
    record(files.path("b.npcr"), bundled("duel.toml"), bundled("duel.toml", {"players.dummy.defense=6"}), Detail::hash);
    const Output outcome = files.npcsim({"diff", "a.npcr", "b.npcr"});
    CHECK(outcome.exit_code == 1);
    CHECK_SAYS(outcome.out, "part at tick 15");
    CHECK_SAYS(outcome.out, "b.npcr holds only hashes, and this build does not reproduce them");
}

TEST_CASE("a recording cut at any length or with any byte flipped never verifies as complete", "[long]") {
    const Sandbox files;
    const Scenario scenario = bundled("duel.toml", {"duration=2s"});
    record(files.path("a.npcr"), scenario, scenario);
    REQUIRE(verifies_as_complete(files.path("a.npcr")));
    const std::string whole = files.read("a.npcr");
    for (std::size_t at = 0; at < whole.size(); ++at) {
        files.write("cut.npcr", whole.substr(0, at));
        if (verifies_as_complete(files.path("cut.npcr"))) FAIL("cut at " << at);
        std::string flipped = whole;
        flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
        files.write("flipped.npcr", flipped);
        if (verifies_as_complete(files.path("flipped.npcr"))) FAIL("flipped at " << at);
    }
    files.write("long.npcr", whole + "x");
    CHECK_FALSE(verifies_as_complete(files.path("long.npcr")));
}

TEST_CASE("the option --paranoid catches a run that differs from its shadow world") {
    const Scenario scenario = bundled("duel.toml");
    const Scenario other = bundled("duel.toml", {"npc.1.attack_ms=900"});
    World run(*other.content, 1, {.tracking = Tracking::hashes});
    ParanoidCheck paranoid_check(*scenario.content, 1, Schedule::events);
    run.advance_to(Tick{14});
    CHECK_NOTHROW(paranoid_check.check(run));
    run.advance_to(Tick{15});
    CHECK_THROWS_AS(paranoid_check.check(run), ParanoidFailure);
}

TEST_CASE("a snapshot does not load into a world that it does not fit") {
    const Scenario scenario = bundled("duel.toml");
    World world(*scenario.content, 1);
    world.advance_to(Tick{20});
    const StateSchema schema = StateSchema::of(*scenario.content);
    const Scenario other = bundled("duel.toml", {"spawn.den.id=200"});
    World restored(*other.content, 1);
    CHECK_THROWS_AS(restore_snapshot(restored, world.now(), save_snapshot(world, schema).bytes, schema), InputError);
}

TEST_CASE("the golden recordings verify and are small") {
    const Output outcome = Sandbox().npcsim({"replay", project_file("replays"), "--json"});
    INFO(outcome.out << outcome.err);
    CHECK(outcome.exit_code == 0);
    const Value results = outcome.json()["recordings"];
    CHECK(results.list().size() >= 3);
    for (const Value& result : results.list()) CHECK(std::filesystem::file_size(result["file"].text()) < 200'000);
}

TEST_CASE("explain falls back on the recorded events where this build does not reproduce them") {
    const Sandbox files;
    record(files.path("a.npcr"), bundled("duel.toml"), bundled("duel.toml", {"players.dummy.defense=6"}));
    const Output story = files.npcsim({"explain", "a.npcr", "--id", "100"});
    CHECK_SAYS(story.err, "does not reproduce it from tick 15 on");
    CHECK_SAYS(story.out, "hits 1 for 24\n");
    CHECK_SAYS(files.error_of({"run", "--from", "a.npcr", "--at", "2s"}), "cannot branch there");
}

TEST_CASE("a complete recording does not verify against a run that goes on after it") {
    const Sandbox files;
    const Scenario brief = bundled("duel.toml", {"duration=1s"});
    record(files.path("a.npcr"), brief, brief);
    Recording recording(files.path("a.npcr"));
    CHECK_FALSE(first_mismatch(recording, {brief}, {}));
    CHECK(first_mismatch(recording, {bundled("duel.toml", {"duration=2s"})}, {}) == Tick{21});
}

} // namespace npcsim::testing::recording_test
