#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

#include <fmt/format.h>

namespace npcsim::testing::questions_test {
namespace {

struct Project : Sandbox {
    /// The knight deals 50 a second from the first tick and never misses, so a type with H hit points takes
    /// ceil(H / 50) - 1 seconds to kill.
    Project() {
        write("duel.toml", R"(duration = "3m"
scene.yard.size = 6
tables.npcs = "npcs.csv"
spawn.foe = { id = 100, npc = 1, at = [2, 2] }
players.knight = { id = 1, behavior = "hunt", at = [3, 2], hp = 2000, attack_min = 50, attack_max = 50 }
)");
        write("npcs.csv", "id,name,level,hp,attack_min,attack_max,wander_radius\n1,Troll,5,1000,20,20,0\n");
        // The knight now hits half the time, and needs 20 hits. He lasts for a second for each 20 of his hit points.
        write("close.toml", "npc.1.avoid = 100\nplayers.knight.hp = 1160\n");
    }

    /// Runs a command line in a shell.
    [[nodiscard]] Output shell(const std::string& arguments) const {
        return run({"bash", "-c", "PATH=$0:$PATH; npcsim " + arguments, Path(program()).parent_path()});
    }
    [[nodiscard]] Value json(const std::string& arguments) const { return shell(arguments + " --json").json(); }

    /// Gives types 1 to `count` the level of their number, and 500 hit points for each level.
    void write_types(int count) const {
        std::string table = "id,level,hp,wander_radius\n";
        for (int id = 1; id <= count; ++id) table += fmt::format("{0},{0},{1},0\n", id, 500 * id);
        write("npcs.csv", table);
    }
    /// The same, with a scene and a knight for each type.
    void write_arenas(int count) const {
        write_types(count);
        std::string scenario = "duration = '2m'\ntables.npcs = 'npcs.csv'\n";
        for (int id = 1; id <= count; ++id)
            scenario += fmt::format("scene.s{0}.size = 4\nspawn.m{0} = {{ scene = 's{0}', npc = {0}, at = [1, 1] }}\n"
                                    "players.p{0} = {{ scene = 's{0}', behavior = 'hunt', at = [2, 1], attack_min = "
                                    "30, attack_max = 70 }}\n",
                                    id);
        write("arenas.toml", scenario);
    }
};

} // namespace

TEST_CASE("an event that has yet to happen has an interval and stops no study") {
    const Project files;
    const Value batch = files.json("batch duel.toml --metric player_deaths --precision 10% --max-runs 50");
    CHECK((batch["runs"] == Value(50) && batch["stop"]["met"] == Value(false)));
    // Wilson's upper end for 0 of n is z² / (n + z²). One death in three minutes is 20 an hour.
    const double high = 3.8415 / (50 + 3.8415);
    CHECK(std::abs(batch["metrics"]["player_deaths"]["high"].number() - high) < 1e-5);
    CHECK(std::abs(batch["metrics"]["player_deaths_per_hour"]["high"].number() - 20 * high) < 1e-4);

    const Value compared =
        files.json("compare duel.toml --try players.knight.hp=1999 --metric player_deaths --until-clear --max-runs 50");
    CHECK(compared["stop"]["met"] == Value(false));
    CHECK(std::abs(compared["tunings"].list().at(0)["metrics"]["player_deaths"]["low"].number() + high) < 1e-5);
}

TEST_CASE("a mean of the survivors is said to be one and meets no expectation") {
    const Project files;
    const std::string batch =
        "batch duel.toml --tuning close.toml --set players.knight.hp=700 --set expect.time_to_kill_ms.max=40000";
    const Output missed = files.shell(batch);
    CHECK(missed.exit_code == 1);
    CHECK_SAYS(missed.out, "it has no value in the other");
    CHECK_SAYS(missed.err, "missing_percent allows 5%");
    const Output allowed = files.shell(batch + " --set expect.time_to_kill_ms.missing_percent=95");
    CHECK(allowed.exit_code == 0);
    CHECK_SAYS(allowed.out, "more had no value");
    CHECK_SAYS(files.shell("compare duel.toml --tuning close.toml --try players.knight.hp=700").out,
               "pairs have a value on both sides");
}

TEST_CASE("tune takes no answer that only the survivors give") {
    const Project files;
    // A kill takes 39 seconds on average, and 30 only if the knight dies in all slower fights.
    const std::string tune = "tune duel.toml --tuning close.toml --vary players.knight.hp=400..2000:20 --target "
                             "time_to_kill_ms=30s --runs 256";
    const Value refused = files.json(tune);
    CHECK((refused["outcome"] == Value("censored") && refused["value"].is_null()));
    const Output allowed = files.shell(tune + " --allow-missing 100%");
    CHECK(allowed.exit_code == 0);
    CHECK_SAYS(files.read("tuned.toml"), "no value in");
}

TEST_CASE("a sweep ranks each value on the same points") {
    const Project files;
    // The weak knight kills only the weak troll. By his own points alone, he would be the faster one.
    const Value report = files.json("sweep duel.toml --runs 2 --vary players.knight.attack_min=10,50 --vary "
                                    "npc.1.hp=100,4000 --set players.knight.hp=1700 --metric time_to_kill_ms");
    for (const Value& key : report["sensitivity"]["time_to_kill_ms"].list()) {
        CHECK((key["points"] == Value(2) && key["left_out"] == Value(2)));
        if (key["key"] == Value("npc.1.hp")) CHECK(key["swing"].number() == 79'000 - 1000);
        else CHECK(key["lowest_at"] == Value(50));
    }
}

TEST_CASE("a boss is not averaged with its adds") {
    const Project files;
    files.write("adds.toml", "npc.2 = { hp = 100, wander_radius = 0 }\nspawn.adds = { npc = 2, at = [3, 3], count = 3 "
                             "}\nnpc.1.rank = 'boss'\n");
    CHECK(files.json("batch duel.toml --tuning adds.toml --runs 2")["metric"] == Value("time_to_kill_ms.npc.1"));
    CHECK(files.shell("batch duel.toml --tuning adds.toml --runs 2").out.find("\ntime_to_kill_ms ") ==
          std::string::npos);
    CHECK_SAYS(files.shell("batch duel.toml --tuning adds.toml --runs 2 --metric time_to_kill_ms").out,
               "mixes the boss");
    CHECK(files.json("batch duel.toml --runs 2")["metric"] == Value("time_to_kill_ms"));
}

TEST_CASE("taking a group out of the run is not called a change without effect") {
    CHECK(Project().shell("run duel.toml --set players.knight.count=0").err.empty());
}

TEST_CASE("weights gives each change's worth in units of the first") {
    const Project files;
    const std::string weights = "weights duel.toml --metric time_to_kill_ms --vary npc.1.hp+=100 --vary npc.1.hp-=250 "
                                "--vary players.knight.hp+=9";
    const Value::List rows = files.json(weights + " --runs 4")["weights"].list();
    REQUIRE(rows.size() == 3);
    CHECK((rows[0]["key"] == Value("npc.1.hp") && rows[0]["delta"].number() == 2000 && rows[0]["worth"].number() == 1));
    CHECK((rows[1]["delta"].number() == -5000 && rows[1]["worth"].number() == -2.5 &&
           rows[1]["worth_per_point"].number() == 1));
    CHECK(rows[2]["worth"].number() == 0);
    CHECK_SAYS(files.shell(weights + " --csv -").out, "-=250,-5000,");

    const std::string noisy = weights + " --set npc.1.avoid=50 --runs 60";
    CHECK(files.shell(noisy + " --shard 1/2 --results a.json").exit_code == 0);
    CHECK(files.shell(noisy + " --shard 2/2 --results b.json").exit_code == 0);
    CHECK(files.shell("merge b.json a.json --json").out == files.shell(noisy + " --json --threads 3").out);
    const Value second = files.json(noisy)["weights"].list().at(1);
    CHECK((second["worth_low"].number() < -2.5 && -2.5 < second["worth_high"].number()));
    CHECK_SAYS(
        files.shell("weights duel.toml --metric time_to_kill_ms --vary players.knight.hp+=9 --vary npc.1.hp+=100").out,
        "no measure for the others");
    CHECK_SAYS(files.shell("weights duel.toml --metric kills --vary npc.1.hp+=1,2").err, "use sweep");
}

TEST_CASE("a pivot is a matrix and names the type that is off its level's curve") {
    const Project files;
    files.write_types(7);
    const std::string sweep = "sweep duel.toml --runs 2 --pivot --vary players.knight.attack_ms=1000,500 --vary "
                              "spawn.foe.npc=1..7 --metric time_to_kill_ms";
    CHECK(files.json(sweep)["pivot"]["outliers"].list().empty());
    const Value pivot = files.json(sweep + " --set npc.3.hp=3000")["pivot"];
    CHECK(pivot["cells"].list().at(1).list().at(6)["mean"].number() == (3500.0 / 50 - 1) * 500);
    REQUIRE(pivot["outliers"].list().size() == 1);
    CHECK(pivot["outliers"].list()[0]["who"] == Value("npc.3"));
    CHECK(std::abs(pivot["outliers"].list()[0]["ratio"].number() - 59.0 / 29) < 1e-9);
    CHECK_SAYS(files.shell(sweep + " --set npc.3.hp=90000").out, "npc.3, level 3: time_to_kill_ms often has no value");
    CHECK_SAYS(files.shell(sweep + " --vary npc.1.hp=1,2").err, "two keys");
}

TEST_CASE("a sweep that frees its scenarios gives the same sums") {
    const Project files;
    // Each field has a million cells, so only the first few scenarios stay in memory.
    const std::string study = " duel.toml --tuning close.toml --set scene.yard.size=1000 --runs 3";
    const Value points = files.json("sweep" + study + " --vary npc.1.hp=100..2000:100")["points"];
    const Value alone = files.json("batch" + study + " --set npc.1.hp=1900")["metrics"]["damage_taken"];
    for (const char* member : {"mean", "high", "runs"})
        CHECK(points.list().at(18)["metrics"]["damage_taken"][member] == alone[member]);
}

TEST_CASE("tune --each fits every row to its own target and export ships them") {
    const Project files;
    files.write_arenas(6);
    const std::string tune =
        "tune arenas.toml --each --vary 'npc.*.hp=10..600' --target 'time_to_kill_ms=4000 + 1000 * level' -o fit.toml";
    const Output outcome = files.shell(tune + " --json --threads 1");
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.find("This will take") < outcome.err.find("Round 1"));
    CHECK(files.shell(tune + " --json --threads 3").out == outcome.out);
    const Value result = outcome.json();
    CHECK(files.shell("export arenas.toml --tuning fit.toml -o out").exit_code == 0);
    const Value metrics =
        files.json("batch arenas.toml --set tables.npcs=out/npcs.csv --seed 900000 --runs 200")["metrics"];
    for (int level = 1; level <= 6; ++level) {
        CHECK(result["rows"].list().at(static_cast<std::size_t>(level - 1))["target"].number() == 4000 + 1000 * level);
        CHECK(std::abs(metrics[fmt::format("time_to_kill_ms.npc.{}", level)]["mean"].number() / (4000 + 1000 * level) -
                       1) < 0.06);
    }

    // 400 hit points last for 7.5 seconds.
    const Output partly = files.shell(replaced(tune, "600", "400") + " --json");
    CHECK(partly.exit_code == 1);
    CHECK_SAYS(partly.err, "npc.6: The range holds no answer");
    CHECK_SAYS(files.read("fit.toml"), "\nnpc.3.hp = ");
    CHECK(files.read("fit.toml").find("\nnpc.6.hp") == std::string::npos);
}

TEST_CASE("tune --each gives rows their own runs where they cannot share them") {
    const Project files;
    files.write_types(3);
    const std::string tune =
        "tune duel.toml --each --vary 'npc.*.hp=50..5000:50' --tolerance 1% --target 'time_to_kill_ms=3000 * level'";
    CHECK(files.json(tune)["unfitted"] == Value(Value::List{"npc.2", "npc.3"}));
    const Value result =
        files.json(tune + " --with 'spawn.foe.npc={row}' --with 'players.knight.attack_ms={level * 500}'");
    // Six gaps between attacks are seven attacks of 50.
    for (const Value& row : result["rows"].list()) CHECK(row["value"] == Value(350));
    CHECK_SAYS(files.shell(replaced(tune, "level", "levle")).err, "Did you mean 'level'?");
    CHECK_SAYS(files.shell(replaced(tune, "time_to_kill_ms", "duration_ms")).err, "cannot be told apart");
}

TEST_CASE("gate names the edited cell and exits 1 on a clear miss") {
    const Project files;
    // The knight wins if 20 of his first 58 attacks hit, which is nearly always. With 30 needed, he wins half the time.
    files.write("duel.toml", files.read("duel.toml") + R"(npc.1.avoid = 100
trigger.won = { when = [{ condition = "dead", npc = 1 }], then = [{ action = "win" }] }
expect.win_rate = { min = 0.8 }
)");
    const std::string gate = "gate duel.toml --set players.knight.hp=1160 --markdown c.md --against ";
    REQUIRE(files.run({"sh", "-c", "mkdir old && cp duel.toml npcs.csv old"}).exit_code == 0);
    const bool has_git = files
                             .run({"sh", "-c",
                                   "git init -q . && git add duel.toml npcs.csv && git -c user.name=t -c "
                                   "user.email=t@example.com commit -qm old"})
                             .exit_code == 0;
    CHECK(files.shell(gate + "old").exit_code == 0);
    CHECK_SAYS(files.read("c.md"), "no setting has changed");

    files.write("npcs.csv", replaced(files.read("npcs.csv"), "1000", "1500"));
    const Output missed = files.shell(gate + "old --json");
    CHECK(missed.exit_code == 1);
    CHECK_SAYS(files.read("c.md"), "npc.1.hp (npcs.csv, line 2) 1,000 → 1,500; win rate ");
    CHECK_SAYS(files.read("c.md"), "%, below 80%.");
    if (has_git) CHECK(files.json(gate + "HEAD")["scenarios"] == missed.json()["scenarios"]);
    else WARN("git is absent, so only a folder was tried");
    CHECK_SAYS(files.shell(gate + "nowhere").err, "it is no folder");
    CHECK_SAYS(files.shell(gate + ".").err, "holds duel.toml itself");
    CHECK(files.shell("gate duel.toml --against old --markdown old/npcs.csv").exit_code == 2);
}

TEST_CASE("gate calls a mean at its bound inconclusive on any seeds") {
    const Project files;
    // One attack, which hits half the time for 50.
    files.write("duel.toml", "duration = '500ms'\nscene.yard.size = 4\nnpc.1 = { avoid = 100, wander_radius = 0 "
                             "}\nspawn.foe = { npc = 1, at = [2, 2] }\n"
                             "players.knight = { behavior = 'hunt', at = [3, 2], attack_min = 50, attack_max = 50 "
                             "}\nexpect.damage_dealt.min = 25\nexpect.player_deaths.max = 0");
    REQUIRE(files.run({"sh", "-c", "mkdir old && cp duel.toml old"}).exit_code == 0);
    for (const int seed : {1000, 2000, 3000, 4000}) {
        const Output outcome =
            files.shell(fmt::format("gate duel.toml --against old --max-runs 512 --seed {} --json", seed));
        CHECK(outcome.exit_code == 0);
        const Value scenario = outcome.json()["scenarios"].list().at(0);
        CHECK(scenario["runs"] == Value(512));
        CHECK(scenario["expectations"].list().at(0)["standing"] == Value("inconclusive"));
        CHECK(scenario["expectations"].list().at(1)["standing"] == Value("met"));
    }
}

TEST_CASE("tune --each confirms a row with the fitted values of the rows that it summons") {
    const Project files;
    files.write("npcs.csv", "id,hp,attack_min,attack_max,wander_radius\n1,2000,1,2,0\n2,2000,1,2,0\n");
    files.write("adds.toml", "npc.1.skills = ['call']\nplayers.knight.hp = 100000\n"
                             "skill.call = { target = 'self', summon = { npc = 2 }, cooldown_ms = 600000 }\n");
    // Type 2 alone must deal 200, and type 1 with its add 600.
    const std::string scenario = "duel.toml --tuning adds.toml --set npc.1.level=3 --set npc.2.level=1 ";
    const Value fit =
        files.json("tune " + scenario + "--each --vary 'npc.*.attack_max=1..500' --runs 128 -o fit.toml " +
                   "--target 'damage_taken=200 * level' --with 'spawn.foe.npc={row}'");
    REQUIRE(fit["fitted"] == Value(2));
    const Value metrics = files.json("batch " + scenario + "--tuning fit.toml --runs 400")["metrics"];
    CHECK(std::abs(metrics["damage_taken.npc.1"]["mean"].number() / 600 - 1) < 0.1);
}

TEST_CASE("a relative fit shows the value that its factor comes to") {
    const Project files;
    const Output fit = files.shell("tune duel.toml --each --vary 'npc.*.hp*=0.1..3' --target time_to_kill_ms=39s "
                                   "--tolerance 1% --runs 32 --json");
    // Forty hits take 39 seconds.
    const double hp = fit.json()["rows"].list().at(0)["after"].number();
    CHECK((hp > 1950 && hp <= 2000));
    CHECK(fit.err.find("warning") == std::string::npos);
}

TEST_CASE("a change has an effect if any variant of a study reads it") {
    const Project files;
    files.write_types(3);
    const std::string sweep = "sweep duel.toml --runs 2 --vary spawn.foe.npc=1,2 ";
    CHECK(files.shell(sweep + "--vary npc.2.hp=100,300").err.find("no effect") == std::string::npos);
    CHECK_SAYS(files.shell(sweep + "--vary npc.3.hp=100,300").err, "no rule reads npc.3.hp");
    CHECK(files.shell("export duel.toml --set npc.3.hp=7 -o out").err.empty());
}

TEST_CASE("tune and gate say when a time to kill mixes a boss with its adds") {
    const Project files;
    files.write("adds.toml", "npc.2 = { hp = 50, wander_radius = 0 }\nspawn.add = { npc = 2, at = [3, 3] }\n"
                             "expect.time_to_kill_ms.max = 90000\n");
    for (const std::string job : {"tune duel.toml --vary npc.1.hp=500..2000 --target time_to_kill_ms=10s --runs 32",
                                  "gate duel.toml --against old"}) {
        files.write("old/duel.toml", files.read("duel.toml"));
        files.write("old/npcs.csv", files.read("npcs.csv"));
        CHECK_SAYS(files.shell(job + " --tuning adds.toml").err, "for the boss alone, use time_to_kill_ms.npc.1");
    }
}

TEST_CASE("an own metric that counts has no negative interval") {
    const Project files;
    const Value batch = files.json("batch duel.toml --runs 50 --set metric.died.formula=player_deaths");
    CHECK(batch["metrics"]["died"]["low"].number() == 0);
    CHECK(batch["metrics"]["died"]["high"].number() > 0);
}

TEST_CASE("a death is no loss where a script decides that") {
    const Project files;
    files.write("ai.lua", "function on_target_dead(self) if sim.get('never') > 0 then sim.lose() end end\n");
    const std::string batch = "batch duel.toml --runs 4 --why lose --set players.knight.hp=40";
    CHECK_SAYS(files.shell(batch).out, "4 of 4 runs are lost");
    CHECK(files.shell(batch + " --set npc.1.script=ai.lua").out.find("4 of 4") == std::string::npos);
}

TEST_CASE("the meter leaves out the pools of dead pets") {
    const Project files;
    files.write("pets.toml", "resource.mana.max = 100\nnpc.2 = { hp = 1, attack_max = 1 }\nnpc.1.hp = 100000\n"
                             "skill.call = { target = 'self', summon = { npc = 2, max = 1 }, cooldown_ms = 3000 }\n"
                             "skill.sweep.radius = 5\nnpc.1.skills = ['sweep']\nplayers.knight.skills = ['call']\n");
    const Value run = files.json("run duel.toml --tuning pets.toml --duration 40s --by skill");
    CHECK(run["metrics"]["spawns.npc.2"].integer() > 5);
    const Value::List& totals = run["meter_totals"].list();
    const auto knight = std::ranges::find(totals, Value("players.knight"), [](const Value& row) { return row["who"]; });
    REQUIRE(knight != totals.end());
    const std::int64_t left = (*knight)["resources"]["mana"]["left"].integer();
    CHECK((left == 100 || left == 200));
}

} // namespace npcsim::testing::questions_test
