#include "formats/io/json.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <npcsim/npcsim.hpp>

namespace npcsim::testing::jobs_test {
namespace {

/// A knight who deals 10 a second from the first tick, against a dummy of 100 HP. The dummy's death wins.
struct Duel : Sandbox {
    Duel() {
        write("duel.toml", R"(duration = "1m"
[scene.yard]
size = [5, 5]
[npc.1]
hp = 100
wander_radius = 0
[spawn.dummy]
id = 100
npc = 1
at = [1, 1]
[players.knight]
id = 1
behavior = "hunt"
at = [1, 2]
attack_min = 10
attack_max = 10
[trigger.done]
when = [{ condition = "dead", npc = 1 }]
then = [{ action = "win" }]
[expect]
kills = { min = 1 }
)");
    }

    template <class Request> [[nodiscard]] Request request() const {
        Request made;
        made.scenario = path("duel.toml");
        return made;
    }

    /// What the command prints for the duel with `--json`, without the line end.
    [[nodiscard]] std::string printed(const std::string& command, std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.begin(), {command, path("duel.toml").string(), "--json"});
        const std::string out = npcsim(arguments).out;
        return out.substr(0, out.size() - 1);
    }
};

} // namespace

TEST_CASE("api::run gives the command line's result as typed values") {
    const Duel duel;
    auto request = duel.request<api::RunRequest>();
    request.csv = duel.path("metrics.csv");
    const api::RunResult result = api::run(request);
    CHECK(result.outcome == api::Outcome::win);
    CHECK(result.metrics.at("damage_dealt") == 100);
    CHECK(result.metrics.at("time_to_kill_ms") == 9000); // from the first of ten hits to the last
    CHECK_FALSE(result.metrics.at("shell_hit_rate"));
    REQUIRE(result.expectations.size() == 1);
    CHECK(
        (result.expectations[0].metric == "kills" && result.expectations[0].value == 1 && result.expectations[0].met));
    CHECK(result.json == duel.printed("run"));
    CHECK_SAYS(duel.read("metrics.csv"), "damage_dealt,100");
}

TEST_CASE("the API records and branches a run and replays and diffs the recordings") {
    const Duel duel;
    auto first = duel.request<api::RunRequest>();
    first.record = duel.path("a.npcr");
    const api::RunResult recorded = api::run(first);

    api::RunRequest branch;
    branch.from = first.record;
    branch.at_tick = 30;
    branch.options.overrides = {"players.knight.attack_min=20", "players.knight.attack_max=20"};
    branch.record = duel.path("b.npcr");
    CHECK(api::run(branch).metrics.at("time_to_kill_ms") == 5000); // two hits of 10, and four of 20

    const api::ReplayResult replayed = api::replay({{first.record, branch.record, duel.path("duel.toml")}});
    REQUIRE(replayed.recordings.size() == 3);
    CHECK((replayed.recordings[0].passed && replayed.recordings[0].hash == recorded.hash));
    CHECK(replayed.recordings[1].passed);
    CHECK_SAYS(replayed.recordings[2].error, "not an npcsim recording");
    CHECK_FALSE(replayed.passed);

    CHECK_FALSE(api::diff({first.record, first.record}).divergence);
    const api::Divergence divergence = api::diff({first.record, branch.record}).divergence.value();
    CHECK(divergence.tick == 41); // the third hit
    const auto hp = std::ranges::find(divergence.fields, "hp", &api::FieldDifference::field);
    REQUIRE(hp != divergence.fields.end());
    CHECK((hp->id == 100U && hp->a == "70" && hp->b == "60"));
    CHECK(divergence.settings.size() == 2);
}

TEST_CASE("api::batch and compare and sweep give the command line's studies") {
    const Duel duel;
    auto batch = duel.request<api::BatchRequest>();
    batch.runs = 5;
    const api::BatchResult many = api::batch(batch);
    const api::Distribution& time = many.metrics.at("time_to_kill_ms");
    CHECK((many.runs == 5 && time.runs == 5 && time.mean == 9000 && time.p95 == 9000 && time.sd == 0));
    CHECK(many.json == duel.printed("batch", {"--runs", "5"}));

    auto compare = duel.request<api::CompareRequest>();
    compare.runs = 5;
    compare.tries = {"npc.1.hp=50"};
    const api::CompareResult compared = api::compare(compare);
    const api::Difference& difference = compared.tunings.at(0).metrics.at("time_to_kill_ms");
    CHECK((difference.baseline == 9000 && difference.mean == 4000 && difference.delta == -5000));
    CHECK(difference.verdict == api::Verdict::lower);
    CHECK(compared.tunings[0].metrics.at("kills").verdict == api::Verdict::same);
    CHECK(compared.json == duel.printed("compare", {"--runs", "5", "--try", "npc.1.hp=50"}));

    auto sweep = duel.request<api::SweepRequest>();
    sweep.runs = 2;
    sweep.vary = {"npc.1.hp=20..40:10"};
    const api::SweepResult swept = api::sweep(sweep);
    REQUIRE(swept.points.size() == 3);
    CHECK(swept.points[2].values.at("npc.1.hp") == "40");
    CHECK(swept.points[2].metrics.at("time_to_kill_ms").mean == 3000);
    CHECK(swept.json == duel.printed("sweep", {"--runs", "2", "--vary", "npc.1.hp=20..40:10"}));
}

TEST_CASE("api::tune finds a value and writes no file unless asked") {
    const Duel duel;
    auto request = duel.request<api::TuneRequest>();
    request.vary = "npc.1.hp=10..300:10";
    request.target = "time_to_kill_ms=5s";
    const api::TuneResult tuned = api::tune(request);
    CHECK(tuned.outcome == api::TuneOutcome::confirmed);
    CHECK((tuned.value == 60 && tuned.assignment == "npc.1.hp=60" && tuned.best.mean == 5000));
    CHECK(parse_json(tuned.json)["file"].is_null());

    request.target = "time_to_kill_ms=50s";
    CHECK(api::tune(request).outcome == api::TuneOutcome::out_of_range);
}

TEST_CASE("a cancelled study keeps its runs and goes on to the same result") {
    const Duel duel;
    auto request = duel.request<api::BatchRequest>();
    request.runs = 40;
    const std::string uninterrupted = api::batch(request).json;

    request.results = duel.path("kept.json");
    api::Context context;
    context.threads = 1;
    context.progress = [&](std::int64_t done, std::int64_t total) {
        CHECK(total == 40);
        if (done == 10) context.cancel.cancel();
    };
    CHECK_THROWS_AS(api::batch(request, context), api::Cancelled);

    // The token belongs to that one context, so another job is not cancelled.
    request.resume = true;
    std::vector<std::int64_t> reported;
    api::Context fresh;
    fresh.threads = 1;
    fresh.progress = [&](std::int64_t done, std::int64_t) { reported.push_back(done); };
    CHECK(api::batch(request, fresh).json == uninterrupted);
    CHECK(reported.at(0) == 10);
}

TEST_CASE("a cancelled run replaces no file") {
    const Duel duel;
    duel.write("metrics.csv", "old");
    auto request = duel.request<api::RunRequest>();
    request.csv = duel.path("metrics.csv");
    const api::Context context;
    context.cancel.cancel();
    CHECK_THROWS_AS(api::run(request, context), api::Cancelled);
    CHECK(duel.read("metrics.csv") == "old");
}

TEST_CASE("a job's bad input throws api::Error") {
    const Duel duel;
    auto batch = duel.request<api::BatchRequest>();
    batch.metrics = {"kils"};
    CHECK_THROWS_WITH(api::batch(batch), NPCSIM_CONTAINS("unknown metric 'kils'"));
    batch.metrics = {};
    batch.runs = 0;
    CHECK_THROWS_AS(api::batch(batch), api::Error);
    auto run = duel.request<api::RunRequest>();
    run.csv = run.scenario;
    CHECK_THROWS_WITH(api::run(run), NPCSIM_CONTAINS("it is also an input"));
    CHECK_THROWS_AS(api::run({}), api::Error);
    CHECK_THROWS_AS(api::diff({duel.path("absent.npcr"), duel.path("absent.npcr")}), api::Error);
}

TEST_CASE("an event has the same members in the API and the JSON lines and a recording") {
    const Duel duel;
    api::Simulation world = api::Simulation::load(duel.path("duel.toml"));
    world.step(1000);
    const std::vector<api::Event> events = world.events();
    for (const api::Event& event : events) {
        const Value line = parse_json(event.json);
        REQUIRE(event.fields.size() == line.object().size());
        api::Event from_line;
        from_line.json = event.json;
        for (const auto& [name, value] : line.object()) {
            CHECK(event.number(name) == from_line.number(name));
            CHECK(event.text(name) == from_line.text(name));
            CHECK(event.flag(name) == from_line.flag(name));
        }
    }
    const auto outcome = std::ranges::find(events, "outcome", &api::Event::kind);
    REQUIRE(outcome != events.end());
    CHECK((outcome->text("outcome") == "win" && outcome->flag("won") == true));

    CHECK(duel.npcsim({"run", "duel.toml", "--record", "a.npcr"}).exit_code == 0);
    const Value explained = duel.npcsim({"explain", "a.npcr", "--id", "1", "--json"}).json();
    const Value attack = explained["moments"].list().at(0)["events"].list().back();
    const Value line = parse_json(std::ranges::find(events, "attack", &api::Event::kind)->json);
    CHECK(attack.object().size() == line.object().size() - 2); // all but the tick and the scene
    for (const auto& [name, value] : attack.object()) CHECK(line[name] == value);
}

TEST_CASE("a cancelled tune goes on from its file to the same answer") {
    const Duel files;
    auto request = files.request<api::FitRequest>();
    request.options.overrides = {"players.knight.attack_min=2"};
    request.vary = "npc.*.hp=10..500";
    request.target = "time_to_kill_ms=20000 * level";
    std::int64_t calls = 0;
    api::Context context{.threads = 1};
    context.progress = [&](std::int64_t, std::int64_t) { ++calls; };
    const api::FitResult whole = api::fit(request, context);
    CHECK(whole.rows.at("npc.1").outcome == api::TuneOutcome::confirmed);

    const std::int64_t all_runs = std::exchange(calls, 0);
    request.resume = files.path("kept.json");
    api::Context cancelling{.threads = 1};
    cancelling.progress = [&](std::int64_t, std::int64_t) {
        if (++calls == all_runs / 2 + 5) cancelling.cancel.cancel();
    };
    CHECK_THROWS_AS(api::fit(request, cancelling), api::Cancelled);
    CHECK(api::fit(request, context).json == whole.json);
    CHECK(calls == all_runs + 1); // only the run that was cut short is made twice
}

TEST_CASE("api::weights and api::gate give the command line's answers") {
    const Duel files;
    auto request = files.request<api::WeightsRequest>();
    request.metrics = {"time_to_kill_ms"};
    request.vary = {"npc.1.hp+=10", "npc.1.hp+=30"};
    request.runs = 4;
    CHECK(api::weights(request).weights.at(1).worth == 3);

    std::filesystem::create_directory(files.path("old"));
    files.write("old/duel.toml", files.read("duel.toml"));
    files.write("duel.toml", replaced(files.read("duel.toml"), "hp = 100", "hp = 9000"));
    const api::GateResult gated = api::gate({{files.path("duel.toml")}, files.path("old").string()});
    CHECK(gated.standing == api::Standing::missed);
    CHECK_SAYS(gated.markdown, "100 → 9,000; kills 1 → 0, below 1");
}

TEST_CASE("jobs give the meter and the reasons for losses") {
    const Duel duel;
    auto once = duel.request<api::RunRequest>();
    once.meter = true;
    const api::MeterRow row = api::run(once).meter.at(0);
    CHECK((row.who == "players.knight" && row.skill == "basic attack" && row.uses == 10 && row.damage == 100));

    auto many = duel.request<api::BatchRequest>();
    many.options.overrides = {"npc.1.attack_min=5000", "npc.1.attack_max=5000"};
    many.runs = 3;
    many.losses = true;
    const api::LossGroup group = api::batch(many).losses.at(0);
    CHECK((group.who == "players.knight" && group.killer == "npc.1" && group.runs == 3));
}

} // namespace npcsim::testing::jobs_test
