#include "formats/io/json.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

#include <sstream>

namespace npcsim::testing::run_test {
namespace {

Texts lines_of(const std::string& text) {
    Texts lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

struct Scenarios : Sandbox {
    Scenarios() { copy_from("scenarios"); }

    /// The events of one kind in a run of a bundled scenario, which must meet its expectations.
    [[nodiscard]] std::vector<Value> events(const std::string& scenario, const std::string& kind) const {
        REQUIRE(npcsim({"run", scenario, "--events", "e.jsonl"}).exit_code == 0);
        std::vector<Value> found;
        for (const std::string& line : lines_of(read("e.jsonl"))) {
            if (Value event = parse_json(line); event["event"] == Value(kind)) found.push_back(std::move(event));
        }
        return found;
    }
};

} // namespace

TEST_CASE("the duel: the dummy dies to the fourth bite 60 ticks after the first and the wolf goes home") {
    const Scenarios files;
    const std::vector<Value> bites = files.events("duel.toml", "attack");
    REQUIRE(bites.size() == 4);
    for (const Value& bite : bites) CHECK(bite["damage"] == Value(25));
    const Value death = files.events("duel.toml", "death").at(0);
    CHECK(death["tick"].integer() - bites[0]["tick"].integer() == 60);
    CHECK(death["killer"] == Value(100));
    CHECK(to_json(files.events("duel.toml", "move").back()) ==
          R"({"tick":76,"scene":"yard","event":"move","id":100,"x":4,"y":4})");
}

TEST_CASE("the leash: the wolf follows until it is 8 cells from home and gives up once") {
    Numbers columns;
    for (const Value& move : Scenarios().events("leash.toml", "move")) {
        if (move["id"] == Value(100)) columns.push_back(move["x"].integer());
    }
    CHECK(columns == Numbers{5, 6, 7, 8, 9, 10, 11, 12, 4});
}

TEST_CASE("the artillery: shells land on two cells at three to one") {
    std::map<std::string, std::size_t> landed;
    for (const Value& shell : Scenarios().events("artillery.toml", "shell"))
        ++landed[shell["x"].to_toml() + ',' + shell["y"].to_toml()];
    CHECK(landed["19,19"] + landed["21,21"] == 6000);
    CHECK(is_likely(landed["19,19"], 6000, 0.75));
}

TEST_CASE("every kind of event has the documented fields and is counted") {
    const Scenarios files;
    const Value result = files.npcsim({"run", "siege/siege.toml", "--events", "e.jsonl", "--json"}).json();
    std::map<std::string, std::string> fields;
    const Texts lines = lines_of(files.read("e.jsonl"));
    for (const std::string& line : lines) {
        const Value event = parse_json(line);
        std::string& names = fields[event["event"].text()] = "";
        for (const auto& member : event.object()) names += member.name + ' ';
    }
    const std::string common = "tick scene event id ";
    CHECK(result["metrics"]["events"] == Value(lines.size()));
    CHECK(fields == std::map<std::string, std::string>{{"spawn", common + "x y "},
                                                       {"move", common + "x y "},
                                                       {"state", common + "from to reason "},
                                                       {"attack", common + "target skill hit damage outcome absorbed "},
                                                       {"shell", common + "x y skill "},
                                                       {"death", common + "killer "},
                                                       {"drop", common + "item count "},
                                                       {"announce", common + "what npc line minutes "}});
    CHECK(to_json(files.events("dungeon/dungeon.toml", "recycle").at(0))
              .ends_with(R"("scene":"tomb","event":"recycle","id":800})"));
    CHECK(to_json(files.events("dungeon/dungeon.toml", "announce").at(0))
              .ends_with(R"("id":900,"what":"death","npc":4,"line":2,"minutes":2})"));
}

TEST_CASE("the bundled scenarios meet their expectations under --paranoid", "[long]") {
    const Scenarios files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(files.path(""))) {
        if (entry.path().extension() != ".toml" || read_file(entry).find("[scene.") == std::string::npos) continue;
        Texts command{"run", entry.path(), "--paranoid"};
        if (entry.path().stem() == "classic") command.insert(command.end(), {"--duration", "40s"});
        const Output outcome = files.npcsim(command);
        INFO(entry.path() << outcome.err);
        CHECK(outcome.exit_code == 0);
        CHECK(outcome.err.empty());
    }
}

TEST_CASE("the party wins against a weak drake and wipes against a huge one") {
    const Scenarios files;
    for (const char* seed : {"1", "2", "3"}) {
        for (const auto& [tuning, outcome] : {std::pair{"boss/weak.toml", "win"}, {"boss/huge.toml", "lose"}}) {
            const Output run = files.npcsim({"run", "boss/boss.toml", "--tuning", tuning, "--seed", seed, "--json"});
            CHECK(run.exit_code == 0);
            CHECK(run.json()["outcome"] == Value(outcome));
        }
    }
}

TEST_CASE("a dictionary and refresh points alone give a fight that replays without them") {
    const Sandbox files;
    files.copy_from("scenarios/classic");
    const Output outcome =
        files.npcsim({"run", "--dict", "npc.dict", "--pos", "map1.pos", "--record", "a.npcr", "--csv", "m.csv"});
    CHECK_SAYS(outcome.err, "hunters");
    CHECK_SAYS(outcome.out, "1,500 NPCs");
    // A Chinese character is two columns wide.
    CHECK_SAYS(outcome.out, "NPC   Name      Count");
    CHECK_SAYS(outcome.out, "1001  自由之眼    500");
    CHECK_SAYS(outcome.out, "1002  蓝翼        500");
    std::map<std::string, std::string> metrics;
    for (const std::string& line : lines_of(files.read("m.csv")))
        metrics[line.substr(0, line.find(','))] = line.substr(line.find(',') + 1);
    for (const std::string type : {"1001", "1002", "1003"}) {
        CHECK(std::stoi(metrics["kills.npc." + type]) > 0);
        CHECK(std::stoi(metrics["spawns.npc." + type]) > 500);
    }
    std::filesystem::remove(files.path("npc.dict"));
    std::filesystem::remove(files.path("map1.pos"));
    CHECK_SAYS(files.npcsim({"replay", "a.npcr"}).out, "verified, 1,200 ticks");
}

TEST_CASE("even one added hunter kills within seconds in a crowd of 1500") {
    const Sandbox files;
    files.copy_from("scenarios/classic");
    const Value result =
        files.npcsim({"run", "--dict", "npc.dict", "--pos", "map1.pos", "--players", "1", "--duration", "5s", "--json"})
            .json();
    CHECK(result["metrics"]["kills"].integer() > 0);
    CHECK(result["metrics"]["player_deaths"] == Value(0));
}

TEST_CASE("watching a run never changes it and a recording is the same however it was run") {
    const Scenarios files;
    const auto run = [&](Texts options) {
        options.insert(options.begin(), {"run", "dungeon/dungeon.toml", "--json"});
        return files.npcsim(options).out;
    };
    const std::string plain = run({});
    CHECK(run({"--record", "a.npcr", "--threads", "1"}) == plain);
    CHECK(run({"--record", "b.npcr", "--threads", "4", "--schedule", "poll", "--events", "e.jsonl", "--paranoid"}) ==
          plain);
    CHECK(run({"--record", "c.npcr", "--detail", "hash"}) == plain);
    CHECK((files.read("a.npcr") == files.read("b.npcr")));
    CHECK(run({"--seed", "2"}) != plain);
}

TEST_CASE("a failed expectation exits 1 and says which") {
    const Output outcome = Scenarios().npcsim({"run", "duel.toml", "--ticks", "40", "--json"});
    CHECK(outcome.exit_code == 1);
    CHECK(outcome.json()["ticks"] == Value(40));
    CHECK_SAYS(outcome.err, "duel.toml, line 36: damage_taken is 50, expected 100");
}

TEST_CASE("the option --set takes relative changes and stars and is applied in order") {
    const Scenarios files;
    const std::string expected = files.hash_of({"duel.toml", "--set", "npc.1.hp=222"});
    CHECK(expected != files.hash_of({"duel.toml"}));
    CHECK(files.hash_of({"--set", "npc.*.hp*=2", "duel.toml", "--set", "npc.1.hp += 22"}) == expected);
}

TEST_CASE("a change that no rule reads gets a warning") {
    const Scenarios files;
    CHECK_SAYS(files.npcsim({"run", "artillery.toml", "--set", "npc.1.alert_radius=3"}).err,
               "no rule reads npc.1.alert_radius");
    CHECK(files.npcsim({"run", "siege/siege.toml", "--set", "npc.*.alert_radius=7", "--ticks", "1", "--json"})
              .err.find("warning") == std::string::npos);
    CHECK(files.npcsim({"run", "artillery.toml", "--set", "npc.1.alert_radius=3", "--quiet"}).err.empty());
}

TEST_CASE("bad usage exits 2 and says what to do") {
    const Scenarios files;
    CHECK_SAYS(files.error_of({"rnu"}), "Did you mean 'run'?");
    CHECK_SAYS(files.error_of({"run"}), "give a scenario, or both --dict and --pos");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--fast"}), "See 'npcsim run --help'");
    CHECK_SAYS(files.error_of({"run", "none.toml"}), "none.toml: cannot open it");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--seed", "-1"}), "--seed must be a whole number");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--duration", "10"}),
               "--duration: duration must be a time with a unit");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--set", "npc.1.hp"}), "expected KEY=VALUE");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--set", "npc.11.hp=5"}), "there is no npc.11. Did you mean '1'?");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--set", "expect.kils.min=1"}),
               "unknown metric 'kils'. Did you mean 'kills'?");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--record", "no/folder.npcr"}), "no/folder.npcr: cannot write it");
}

TEST_CASE("a failed run overwrites nothing") {
    const Scenarios files;
    files.write("a.npcr", "precious");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--record", "a.npcr", "--set", "npc.1.hp=0"}), "npc.1.hp");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--record", "a.npcr", "--events", "/dev/full"}), "No space left");
    CHECK(files.read("a.npcr") == "precious");
    CHECK_SAYS(files.error_of({"run", "dungeon/dungeon.toml", "--events", "dungeon/../dungeon/npcs.csv"}),
               "it is also an input");
    CHECK_SAYS(files.error_of({"run", "duel.toml", "--events", "x", "--record", "./x"}), "it is also another output");
}

TEST_CASE("a name with escape codes in it stays text in the terminal") {
    CHECK_SAYS(Scenarios().npcsim({"run", "duel.toml", "--set", "npc.1.name=\x1b[2JWolf"}).out, R"(\x1b[2JWolf)");
}

TEST_CASE("the reference page is what the list of settings prints") {
    CHECK(Sandbox().npcsim({"settings"}).out == read_file(project_file("docs/settings.md")));
}

TEST_CASE("a warm-up lands on an NPC that has gone back to wandering out of sight") {
    const Sandbox files;
    files.write("s.toml", R"(duration = '12s'
scene.a.size = 60
npc.1 = { hp = 1000, attack_max = 5 }
spawn.a = { id = 1, npc = 1, at = [30, 30] }
skill.snipe.warmup_ms = 10000
players.p = { id = 2, at = [10, 30], attack_min = 10, attack_max = 10, attack_range = 30, skills = ['snipe'] }
command = [{ time = '1s', id = 2, action = 'attack', target = 1 }, { time = '2s', id = 2, action = 'stop' }]
)");
    const Value expected = files.npcsim({"run", "s.toml", "--json", "--schedule", "poll"}).json();
    CHECK(expected["metrics"]["damage_dealt"] == Value(10));
    CHECK(files.npcsim({"run", "s.toml", "--json"}).json() == expected);
    CHECK(files.npcsim({"run", "s.toml", "--paranoid"}).exit_code == 0);
}

} // namespace npcsim::testing::run_test
