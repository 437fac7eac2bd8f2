#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::studies_test {
namespace {

struct Scenarios : Sandbox {
    Scenarios() { copy_from("scenarios"); }
    Output with(Texts command, const Texts& more) const {
        command.insert(command.end(), more.begin(), more.end());
        return npcsim(command);
    }
    [[nodiscard]] Value json(const Texts& command) const { return with(command, {"--json"}).json(); }
};

const Texts batch{"batch", "sparring.toml", "--json"};
const Texts compare{"compare", "sparring.toml",  "--try", "players.knight.attack_max=83",
                    "--try",   "npc.1.avoid=30", "--json"};
const Texts sweep{"sweep", "sparring.toml", "--vary", "npc.1.hp=1000..2000:500", "--json"};

Texts plus(Texts command, const Texts& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

// Threads share the sums of a variant only past the first 16.
const Texts wide_sweep{"sweep", "sparring.toml", "--vary", "npc.1.hp=100..2000:100", "--json"};
const std::vector<Texts> fixed_studies{plus(batch, {"--runs", "1500"}), plus(compare, {"--runs", "50"}),
                                       plus(sweep, {"--runs", "20"}), plus(wide_sweep, {"--runs", "20"})};
const std::vector<Texts> stopping_studies{
    plus(batch, {"--precision", "1%"}),
    plus(compare, {"--until-clear", "--metric", "damage_taken", "--min-runs", "4"})};

} // namespace

TEST_CASE("run i of a batch is the run of seed + i") {
    const Scenarios files;
    Numbers taken;
    for (const char* seed : {"7", "8", "9"})
        taken.push_back(files.json({"run", "sparring.toml", "--seed", seed})["metrics"]["damage_taken"].integer());
    const Value result = files.with(batch, {"--runs", "3", "--seed", "7", "--metric", "damage_taken"}).json();
    const Value& metric = result["metrics"]["damage_taken"];
    CHECK(metric["mean"].number() == static_cast<double>(taken[0] + taken[1] + taken[2]) / 3);
    CHECK(metric["seeds"]["highest"].integer() == 7 + std::max_element(taken.begin(), taken.end()) - taken.begin());
    std::sort(taken.begin(), taken.end());
    for (std::size_t i = 0; i < 3; ++i) {
        const std::string command = replaced(result["examples"].list().at(i)["command"].text(), "npcsim", program());
        CHECK(files.run({"sh", "-c", command + " --json"}).json()["metrics"]["damage_taken"] == Value(taken[i]));
    }
}

TEST_CASE("a run without a value is counted and never taken as 0") {
    const Value metric =
        Scenarios().with(batch, {"--duration", "50s", "--runs", "200"}).json()["metrics"]["time_to_kill_ms"];
    CHECK(metric["missing"].integer() > 50);
    CHECK(metric["missing"].integer() + metric["runs"].integer() == 200);
    CHECK(metric["min"].number() > 25'000); // 2,000 HP take 25 hits of 80 at the least
}

TEST_CASE("output is the same on any number of threads") {
    const Scenarios files;
    for (const auto* studies : {&fixed_studies, &stopping_studies}) {
        for (const Texts& study : *studies) {
            const Output one = files.with(study, {"--threads", "1"});
            CHECK(one.json()["runs"].integer() > 4);
            CHECK(one.err.empty()); // no progress bar in a pipe
            for (const char* threads : {"2", "8"}) CHECK(files.with(study, {"--threads", threads}).out == one.out);
        }
    }
}

TEST_CASE("output is the same on four MPI ranks") {
    NOT_ON_WINDOWS("the Windows program has no MPI");
    NEEDS_SHARED(Path(program()).parent_path() / "libnpcsim_mpi.so");
    const Scenarios files;
    const Texts mpirun{"mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "4", program()};
    for (const Texts& study : {fixed_studies[0], stopping_studies[0], stopping_studies[1]}) {
        const Output ranks = files.run(plus(mpirun, study));
        INFO(ranks.err);
        CHECK(ranks.out == files.npcsim(study).out);
    }
    CHECK_SAYS(files.run(plus(mpirun, {"batch", "none.toml"})).err, "none.toml: cannot open it");
}

TEST_CASE("three merged shards give the same output in any order", "[long]") {
    const Scenarios files;
    for (const Texts& study : fixed_studies) {
        for (const std::string shard : {"1", "2", "3"})
            REQUIRE(files.with(study, {"--shard", shard + "/3", "--results", shard}).exit_code == 0);
        CHECK(files.npcsim({"merge", "3", "1", "2", "--json"}).out == files.npcsim(study).out);
    }
    CHECK_SAYS(files.error_of({"merge", "1", "3"}), "shard 2/3 is missing");
    files.with(fixed_studies[3], {"--shard", "1/2", "--results", "half"});
    CHECK_SAYS(files.error_of({"merge", "1", "2", "3", "half"}),
               "half (shard 1/2) overlaps 1 (shard 1/3): both have seeds 1 to 6");
    files.with(fixed_studies[3], {"--shard", "2/3", "--results", "odd", "--set", "npc.1.avoid=1"});
    CHECK_SAYS(files.error_of({"merge", "1", "odd", "3"}), "odd (shard 2/3) does not match 1 (shard 1/3)");
    files.write("2", replaced(files.read("2"), "\"count\":7", "\"count\":8"));
    CHECK_SAYS(files.error_of({"merge", "1", "2", "3"}), "2: cannot read the results: it does not match its checksum");
}

TEST_CASE("four runs equal two plus two") {
    const Scenarios files;
    files.with(batch, {"--runs", "2", "--results", "a"});
    files.with(batch, {"--runs", "2", "--seed", "3", "--results", "b"});
    CHECK(files.npcsim({"merge", "a", "b", "--json"}).out == files.with(batch, {"--runs", "4"}).out);
    CHECK(files.with(batch, {"--runs", "4", "--resume", "a"}).out == files.with(batch, {"--runs", "4"}).out);
}

TEST_CASE("an interrupted batch keeps its runs and resumes to the same output") {
    const Scenarios files;
    const std::string command = R"("$0" batch sparring.toml --json --runs 1000000000 --results kept)";
    // The handler is in place once the program has used some processor time.
    const Output stopped = files.run(
        {"bash", "-c",
         "set -m; " + command +
             " & until (( $(cut -d' ' -f14 /proc/$!/stat) > 20 )); do sleep 0.01; done; kill -INT $!; wait $!",
         program()});
    CHECK(stopped.exit_code == 130);
    CHECK_SAYS(stopped.err, "finished runs are kept in kept");
    CHECK_SAYS(files.error_of({"merge", "kept"}), "kept is unfinished");
    const std::int64_t kept = std::stoll(stopped.err.substr(stopped.err.find("interrupted: ") + 13));
    CHECK(kept > 0);
    const std::string runs = std::to_string(kept + 500);
    CHECK(files.with(batch, {"--runs", runs, "--results", "kept", "--resume"}).out ==
          files.with(batch, {"--runs", runs}).out);
}

TEST_CASE("a terminal gets a progress bar with the time left") {
    const Scenarios files;
    const std::string watch =
        "script -qfc \"$0 batch sparring.toml --runs 1000000000 & echo \\$! >pid; wait\" screen >/dev/null & "
        "for i in $(seq 3000); do grep -qs ' left' screen && break; sleep 0.01; done; kill -KILL $(cat pid); wait";
    files.run({"bash", "-c", watch, program()});
    CHECK_SAYS(files.read("screen"), "of 1,000,000,000 runs, ");
}

TEST_CASE("a batch runs until its interval is as tight as asked") {
    const Scenarios files;
    const Value result = files.with(batch, {"--precision", "1%", "--metric", "damage_taken"}).json();
    const Value& metric = result["metrics"]["damage_taken"];
    const double share = (metric["high"].number() - metric["mean"].number()) / metric["mean"].number();
    CHECK((share <= 0.01 && share > 0.008));
    CHECK(result["stop"]["met"] == Value(true));
    CHECK(files.with(batch, {"--precision", "0.01%", "--metric", "damage_taken", "--max-runs", "70"}).json()["runs"] ==
          Value(70));
}

TEST_CASE("a tuning against itself is exactly the same and its place in the list does not matter") {
    const Scenarios files;
    files.write("a.toml", "npc.1.hp = 2100");
    files.write("b.toml", "npc.1.avoid = 0");
    const Value itself = files.json({"compare", "sparring.toml", "a.toml", "--baseline", "a.toml"});
    for (const auto& [name, metric] : itself["tunings"].list().at(0)["metrics"].object()) {
        CHECK(std::tuple(metric["delta"].number(), metric["low"].number(), metric["verdict"].text()) ==
              std::tuple(0, 0, "same"));
    }
    const Value first = files.json({"compare", "sparring.toml", "a.toml", "b.toml"})["tunings"].list().at(0);
    CHECK(first == files.json({"compare", "sparring.toml", "b.toml", "a.toml"})["tunings"].list().at(1));
    CHECK(first["metrics"]["time_to_kill_ms"]["verdict"] == Value("higher"));
}

TEST_CASE("pairing needs at most a fifth of the runs for a 3% change in damage", "[long]") {
    const Scenarios files;
    files.write("more.toml", "players.knight = { attack_min = 21, attack_max = 82 }");
    const auto width = [&](const char* baseline) {
        files.write("base.toml", baseline);
        const Value metric =
            files
                .json({"compare", "sparring.toml", "more.toml", "--baseline", "base.toml", "--runs", "2000"})["tunings"]
                .list()
                .at(0)["metrics"]["time_to_kill_ms"];
        return std::pair(metric["high"].number() - metric["low"].number(), metric["pairing_gain"].number());
    };
    const auto [paired, reported_gain] = width("");
    const double gain = std::pow(width("seed = 1000000").first / paired, 2);
    fmt::print("pairing saves {:.1f} times the runs, and reports {:.1f}\n", gain, reported_gain);
    CHECK(gain >= 5);
    CHECK(std::abs(reported_gain / gain - 1) < 0.15);
}

TEST_CASE("a sweep writes a tidy table and ranks its keys") {
    const Scenarios files;
    const Texts keys{"sweep",    "duel.toml",
                     "--vary",   "players.dummy.hp=50..100:25",
                     "--vary",   "npc.1.attack_ms=1000,2000",
                     "--runs",   "2",
                     "--metric", "damage_taken"};
    const Value ranking = files.json(plus(keys, {"--csv", "grid.csv"}))["sensitivity"]["damage_taken"];
    CHECK(files.read("grid.csv").starts_with("players.dummy.hp,npc.1.attack_ms,metric,mean,low,high,runs,missing"));
    CHECK_SAYS(files.read("grid.csv"), "\n75,2000,damage_taken,75,75,75,2,0");
    CHECK(ranking.list().at(0)["key"] == Value("players.dummy.hp"));
    CHECK(ranking.list().at(0)["swing"].number() == 50);
    CHECK(ranking.list().at(1)["swing"].number() == 0);
    CHECK(files.json(plus(keys, {"--one-at-a-time"}))["points"].list().size() == 3 + 2);
    CHECK(
        files.json({"sweep", "duel.toml", "--vary", "npc.*.hp*=0.8..1.2:0.1", "--runs", "1"})["points"].list().size() ==
        5);
    CHECK_SAYS(files.error_of({"sweep", "duel.toml", "--vary", "npc.1.hp=9..1"}), "LO at most HI");
}

TEST_CASE("tune finds the hit points for a 45-second fight and writes them") {
    const Scenarios files;
    const Value result = files.json({"tune", "sparring.toml", "--vary", "npc.1.hp=100..5000", "--target",
                                     "time_to_kill_ms=45s", "--tolerance", "1%"});
    CHECK(std::abs(result["value"].integer() - 1810) < 40); // 46 hits of 40, less some 28 of overkill
    CHECK(std::abs(files.with(batch, {"--tuning", "tuned.toml", "--runs", "2000"})
                       .json()["metrics"]["time_to_kill_ms"]["mean"]
                       .number() -
                   45'000) < 700);

    const Output none = files.npcsim(
        {"tune", "sparring.toml", "--vary", "npc.1.hp=100..500", "--target", "time_to_kill_ms=45s", "-o", "no.toml"});
    CHECK(none.exit_code == 1);
    CHECK_SAYS(none.err, "The range holds no answer");
    CHECK_FALSE(std::filesystem::exists(files.path("no.toml")));
    CHECK_SAYS(
        files.npcsim({"tune", "duel.toml", "--vary", "players.dummy.hp=1..200", "--target", "damage_taken=60"}).err,
        "jumps past");
}

TEST_CASE("tune finds a factor more finely than its range was written", "[long]") {
    const Scenarios files;
    const Value result = files.json({"tune", "sparring.toml", "--vary", "npc.*.hp*=1..2", "--target", "win_rate=0.5"});
    CHECK(std::abs(result["value"].number() - 1.5) <
          0.05); // the knight lasts 2400 / 32 = 75 s, and deals 3,000 in them
    CHECK_SAYS(files.read("tuned.toml"), R"(npc."*".hp = "*1.)");
}

TEST_CASE("tune answers the question at the top of boss.toml", "[long]") {
    const Scenarios files;
    CHECK(files.json({"tune", "boss/boss.toml", "--vary", "npc.9000.hp=10000..200000", "--target",
                      "win_rate=0.6"})["outcome"] == Value("confirmed"));
    const Value check =
        files.json({"batch", "boss/boss.toml", "--tuning", "tuned.toml", "--runs", "400", "--seed", "1000000"});
    CHECK(std::abs(check["metrics"]["win_rate"]["mean"].number() - 0.6) < 0.1);
}

TEST_CASE("expectations gate a batch by the mean or by each run") {
    const Scenarios files;
    const Texts gated = plus(batch, {"--set", "expect.damage_taken.max=1700", "--junit", "r.xml"});
    CHECK(files.npcsim(gated).exit_code == 0);
    const Output each = files.with(gated, {"--set", "expect.damage_taken.each=true"});
    CHECK(each.exit_code == 1);
    CHECK_SAYS(each.err, fmt::format("expected at most 1700 (seed {})",
                                     each.json()["metrics"]["damage_taken"]["seeds"]["highest"].integer()));
    CHECK_SAYS(files.read("r.xml"), R"(tests="2" failures="1")");
}

} // namespace npcsim::testing::studies_test
