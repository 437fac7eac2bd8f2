#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <cmath>

namespace npcsim::testing::meter_test {
namespace {

struct Project : Sandbox {
    Project() {
        // The knight deals 50 a second from the first tick, and the troll 20.
        write("duel.toml", R"(duration = "1m"
scene.yard.size = 6
npc.1 = { name = "Troll", hp = 1000, attack_min = 20, attack_max = 20, wander_radius = 0, exp = 90 }
spawn.foe = { id = 100, npc = 1, at = [2, 2] }
players.knight = { id = 1, behavior = "hunt", at = [3, 2], hp = 2000, attack_min = 50, attack_max = 50 }
)");
        // For 20 seconds the mage acts once a second. It has the mana for three bolts, and casts a curse at 3 and 13 s.
        write("mage.toml", R"(duration = "20s"
scene.yard.size = 6
resource.mana = { max = "100 * level - 100" }
damage_type.sure = { outcomes = [{ name = "crit", percent = 100 }], damage = "base * 2" }
npc.1 = { hp = 100000, level = 1, attack_max = 0, attack_min = 0, wander_radius = 0 }
spawn.foe = { id = 100, npc = 1, at = [2, 2] }
skill.bolt = { cost = { mana = 30 }, damage_type = "sure", effects = [{ action = "damage", amount = 100 }] }
skill.curse = { cooldown_ms = 10000, effects = [{ action = "status", status = "cursed" }] }
status.cursed = { duration_ms = 4000, period_ms = 1000, effects = [{ action = "damage", amount = 7 }] }
[players.mage]
id = 1
level = 2
behavior = "hunt"
at = [3, 2]
attack_min = 10
attack_max = 10
priority = [{ skill = "bolt" }, { skill = "curse" }]
)");
        // The troll hits half the time. The knight kills it after 19 s, and dies of its 11th hit.
        write("close.toml", R"(npc.1.accuracy = 100
players.knight.avoid = 100
players.knight.hp = 220
players.knight.party = 'us'
trigger.won = { when = [{ condition = "dead", npc = 1 }], then = [{ action = "win" }] }
trigger.lost = { when = [{ condition = "party_dead", party = "us" }], then = [{ action = "lose" }] }
)");
    }

    [[nodiscard]] Output shell(const std::string& arguments) const {
        return run({"bash", "-c", "PATH=$0:$PATH; npcsim " + arguments, Path(program()).parent_path()});
    }
    [[nodiscard]] Value json(const std::string& arguments) const { return shell(arguments + " --json").json(); }
};

Value row_of(const Value& report, const char* who, const char* skill, const Value& pet = {}) {
    for (const Value& row : report["meter"].list()) {
        if (row["who"] == Value(who) && row["skill"] == Value(skill) && row["pet"] == pet) return row;
    }
    FAIL("the meter has no row for " << who << " and " << skill);
    return {};
}

bool is_near(const Value& value, double expected, double margin = 1e-6) {
    return std::abs(value.number() - expected) <= margin;
}

} // namespace

TEST_CASE("damage a second of fighting is not diluted by the rest of the run") {
    const Value metrics = Project().json("run duel.toml")["metrics"];
    CHECK(is_near(metrics["damage_dealt_per_second"], 1000.0 / 60));
    CHECK(is_near(metrics["damage_dealt_per_fight_second"], 50));
    CHECK(metrics["time_fighting_ms.players.knight"] == Value(20'000));
    CHECK(Project()
              .json("run duel.toml --set players.knight.count=0")["metrics"]["damage_dealt_per_fight_second"]
              .is_null());
}

TEST_CASE("the meter gives each skill's uses and damage and outcomes and costs and uptime") {
    const Project files;
    const Value run = files.json("run mage.toml --by skill");
    const Value bolt = row_of(run, "players.mage", "bolt");
    CHECK((bolt["uses"] == Value(3) && bolt["damage"] == Value(600) && bolt["outcomes"]["crit"] == Value(3)));
    CHECK(bolt["resources"]["mana"]["spent"] == Value(90));
    CHECK(row_of(run, "players.mage", "regeneration")["resources"]["mana"]["left"] == Value(10));
    CHECK(row_of(run, "players.mage", "curse")["uses"] == Value(2));
    const Value cursed = row_of(run, "players.mage", "cursed");
    CHECK(cursed["damage"] == Value(2 * 4 * 7));
    CHECK(is_near(cursed["uptime_on"]["npc.1"], 8.0 / 20, 0.002));
    CHECK(row_of(run, "players.mage", "basic attack")["uses"] == Value(20 - 3 - 2));
    CHECK(run["meter_totals"].list().at(0)["damage"] == Value(600 + 56 + 150));
    CHECK(run["metrics"]["damage_dealt"] == Value(600 + 56 + 150));

    CHECK(files.json("run mage.toml --html a.html")["meter"].is_null());
    CHECK_SAYS(files.shell("run mage.toml --by skill --csv meter.csv").out, "mana 90 spent");
    CHECK_SAYS(files.read("meter.csv"), "players.mage,bolt,,3,600,");
}

TEST_CASE("the meter credits a heal and a shield and a pet to the player who gave them") {
    const Project files;
    files.write("party.toml", R"(
skill.mend = { target = "self", cooldown_ms = 60000, effects = [{ action = "heal", amount = 500 }] }
skill.ward = { target = "self", cooldown_ms = 60000, effects = [{ action = "status", status = "warded" }] }
status.warded = { duration_ms = 60000, absorb = 30 }
players.knight.priority = [{ skill = "mend", if = "hp <= 1940" }, { skill = "ward", if = "ready_in_ms(mend) > 0" }]
players.knight.job = "tank"
job.tank.hate_percent = 10000
npc.2 = { hp = 500, attack_min = 5, attack_max = 5, ai = "loyal" }
spawn.dog = { id = 200, npc = 2, at = [2, 3], master = 1 }
)");
    const Value run = files.json("run duel.toml --tuning party.toml --by skill");
    const Value mend = row_of(run, "players.knight", "mend");
    CHECK(mend["healing"].integer() + mend["overhealing"].integer() == 500);
    CHECK((mend["healing"] == run["metrics"]["healing"] && mend["healing"].integer() >= 60));
    CHECK(row_of(run, "players.knight", "warded")["absorbs"] == Value(30));
    CHECK(row_of(run, "npc.1", "basic attack")["damage_absorbed"] == Value(30));
    const Value dog = row_of(run, "players.knight", "basic attack", "npc.2");
    CHECK((dog["uses"].integer() > 10 && dog["damage"].integer() == 5 * dog["uses"].integer()));
}

TEST_CASE("a comparison gives the difference in each row of the meter") {
    const Value compared = Project().json("compare mage.toml --runs 3 --try skill.bolt.cost.mana=20 --by skill");
    const Value bolt = row_of(compared, "players.mage", "bolt");
    CHECK((is_near(bolt["baseline"]["uses"], 3) && is_near(bolt["uses"], 5)));
    CHECK(is_near(bolt["difference"]["damage"]["delta"], 400));
    CHECK(is_near(row_of(compared, "players.mage", "basic attack")["difference"]["uses"]["high"], -2));
}

TEST_CASE("batch --why lose names the first death and what sets the losses apart") {
    const Project files;
    const Value batch = files.json("batch duel.toml --tuning close.toml --runs 100 --why lose");
    const Value& losses = batch["losses"];
    CHECK(is_near(batch["metrics"]["loss_rate"]["mean"], losses["lost"].number() / 100));
    CHECK(losses["lost"].integer() + losses["won"].integer() == 100);
    const Value& group = losses["groups"].list().at(0);
    CHECK((group["who"] == Value("players.knight") && group["killer"] == Value("npc.1") &&
           group["skill"] == Value("basic attack")));
    // The troll loses 5% a second from the first tick on.
    const double seconds = group["time_ms"]["mean"].number() / 1000;
    CHECK(is_near(group["boss_hp_percent"]["mean"], 95 - 5 * seconds, 5));
    // Only the troll's luck differs, and never the knight's damage.
    REQUIRE(!losses["apart"].list().empty());
    for (const Value& difference : losses["apart"].list()) CHECK(difference["who"] == Value("npc.1"));

    const Value watched = files.json("run duel.toml --tuning close.toml --seed " + group["seed"].to_toml());
    CHECK((watched["outcome"] == Value("lose") && watched["metrics"]["duration_ms"] == group["time_ms"]["p50"]));
}

TEST_CASE("batch --why lose counts the wins that had the same first death") {
    const Project files;
    // The troll kills the squire with its first hit. Only the knight's death loses the run.
    files.write("squire.toml",
                "players.squire = { id = 2, at = [1, 2], hp = 1, attack_min = 1, attack_max = 1, "
                "behavior = 'hunt', job = 'bait' }\njob.bait.hate_percent = 1000000\nai.classic.target = 'hate'");
    const Value losses =
        files.json("batch duel.toml --tuning close.toml --tuning squire.toml --runs 20 --why lose")["losses"];
    REQUIRE(losses["groups"].list().size() == 1);
    const Value& group = losses["groups"].list()[0];
    CHECK((group["who"] == Value("players.squire") && losses["won"].integer() > 0));
    CHECK((group["wins_with_this_death"] == losses["won"] && losses["wins_with_a_death"] == losses["won"]));
}

TEST_CASE("batch --why lose parts early deaths from those to an enrage") {
    const Project files;
    files.write("enrage.toml", R"(npc.1.hp = 100000
npc.1.priority = [{ skill = "smash", if = "fight_ms >= 40000" },
  { skill = "smash", if = "fight_ms >= 4500 and fight_ms < 5500", chance_percent = 50 }]
skill.smash.effects = [{ action = "damage", amount = 5000 }]
)");
    const Value losses = files.json("batch duel.toml --tuning enrage.toml --runs 20 --why lose")["losses"];
    CHECK((losses["lost"] == Value(20) && losses["lost_means"] == Value("death")));
    REQUIRE(losses["groups"].list().size() == 2);
    for (const Value& group : losses["groups"].list()) {
        CHECK(group["skill"] == Value("smash"));
        CHECK(group["time_ms"]["p5"] == group["time_ms"]["p95"]);
        // The troll goes home and heals after the kill, which does not count.
        CHECK(is_near(group["boss_hp_percent"]["p50"], 100 - 0.05 * group["time_ms"]["p50"].number() / 1000, 0.06));
    }
}

TEST_CASE("the meter and the reasons for losses are the same on any threads and shards") {
    const Project files;
    const std::string batch = "batch duel.toml --tuning close.toml --runs 24 --why lose";
    const std::string whole = files.shell(batch + " --by skill --threads 1 --json").out;
    CHECK(files.shell(batch + " --by skill --threads 3 --json").out == whole);
    CHECK(files.shell(batch + " --by skill --shard 1/2 --results a.json").exit_code == 0);
    CHECK(files.shell(batch + " --by skill --shard 2/2 --results b.json").exit_code == 0);
    CHECK(files.shell("merge b.json a.json --json").out == whole);
    CHECK(files.shell(batch + " --shard 2/2 --results c.json").exit_code == 0);
    CHECK_SAYS(files.shell("merge a.json c.json").err, "they differ in --by or --why");
}

TEST_CASE("an own metric reads metrics and settings and works where a metric does") {
    const Project files;
    files.write("own.toml", R"(metric.exp_per_kill.formula = "exp / kills"
metric.margin.formula = "exp_per_kill - npc.1.hp / 4"
metric.per_death.formula = "kills / player_deaths"
expect.margin.max = -100
)");
    const std::string inputs = " duel.toml --tuning own.toml ";
    const Value metrics = files.json("run" + inputs)["metrics"];
    CHECK((is_near(metrics["exp_per_kill"], 90) && is_near(metrics["exp_per_kill.players.knight"], 90)));
    CHECK((is_near(metrics["margin.npc.1"], 90 - 250) && metrics["per_death"].is_null()));
    CHECK(files.shell("batch" + inputs + "--runs 2 --set npc.1.hp=400").exit_code == 1);
    const Value weights =
        files.json("weights" + inputs + "--runs 2 --metric margin --vary npc.1.exp+=10 --vary npc.1.hp+=200");
    CHECK(is_near(weights["weights"].list().at(1)["worth"], -5));
    CHECK_SAYS(files.shell("tune" + inputs + "--vary npc.1.exp=1..999 --target margin=-50 --tolerance 0.5").out,
               "npc.1.exp=200");
}

TEST_CASE("a faulty own metric is refused before any run") {
    const Project files;
    const auto error_of = [&](const std::string& text) {
        files.write("own.toml", text);
        const Output output = files.shell("run duel.toml --tuning own.toml");
        CHECK(output.exit_code == 2);
        return output.err;
    };
    CHECK_SAYS(error_of("\nmetric.a.formula = 'exp / kils'"), "own.toml, line 2");
    CHECK_SAYS(error_of("metric.a.formula = 'exp / kils'"), "Did you mean 'kills'");
    CHECK_SAYS(error_of("metric.a.formula = 'b'\nmetric.b.formula = 'a.npc.1'"), "read each other: a, b");
    CHECK_SAYS(error_of("metric.kills.formula = 'exp'"), "kills is a built-in metric");
    CHECK_SAYS(error_of("metric.a.formula = 'rand(1, 2)'"), "rolls no dice");
    CHECK_SAYS(error_of("[metric.a]"), "metric.a.formula is missing");
}

TEST_CASE("prices give the loot's value by the hour and for each player") {
    const Project files;
    files.write("items.csv", "name,price\nhide,12.5\n");
    files.write("loot.toml", R"(tables.items = "items.csv"
drop.hides.items = [{ item = "hide", count = 4 }]
drop.fangs.items = [{ item = "fang" }]
npc.1.drops = ["hides", "fangs"]
players.knight.count = 2
)");
    const Output output = files.shell("run duel.toml --tuning loot.toml --json");
    CHECK_SAYS(output.err, "'fang' has no price");
    const Value metrics = output.json()["metrics"];
    for (const char* name : {"loot_value", "loot_value.npc.1", "loot_value.item.hide", "loot_value.players.knight"})
        CHECK(is_near(metrics[name], 50));
    CHECK((is_near(metrics["loot_value_per_hour"], 3000) && is_near(metrics["loot_value_per_player"], 25)));
    CHECK(is_near(metrics["loot_value_per_player_hour.players.knight"], 1500));
    CHECK(
        is_near(files.json("run duel.toml --tuning loot.toml --set 'item.*.price*=2'")["metrics"]["loot_value"], 100));
    CHECK_SAYS(files.shell("run duel.toml --tuning loot.toml --set item.hyde.price=3").err, "there is no item.hyde");
}

} // namespace npcsim::testing::meter_test
