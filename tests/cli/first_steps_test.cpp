#include "formats/io/json.hpp"
#include "settings/schema/schema.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::first_steps_test {

TEST_CASE("the demo has chases and leashes and shells and deaths on both sides and kills that take seconds") {
    const Sandbox files;
    files.copy_from("scenarios/demo");
    CHECK(files.npcsim({"check", "demo.toml", "--strict"}).exit_code == 0);
    CHECK(files.npcsim({"check", "demo.toml", "--strict", "--tuning", "harder.toml"}).exit_code == 0);
    for (const char* seed : {"1", "2", "3", "4", "5"}) {
        const Value metrics = files.npcsim({"run", "demo.toml", "--seed", seed, "--json"}).json()["metrics"];
        INFO("seed " << seed);
        CHECK(metrics["time_in_chase_ms"].number() >= 60'000);
        CHECK(metrics["leashes"].number() >= 10);
        CHECK(metrics["shell_hits"].number() >= 10);
        CHECK(metrics["player_deaths"].number() >= 3);
        CHECK(metrics["kills"].number() > metrics["player_deaths"].number());
        for (const std::string type : {"1", "2", "3", "4", "5", "6"}) {
            INFO("NPC type " << type);
            REQUIRE(metrics["kills.npc." + type].number() >= 1);
            CHECK(metrics["time_to_kill_ms.npc." + type].number() >= 2'000);
            CHECK(metrics["time_to_kill_ms.npc." + type].number() <= 60'000);
        }
    }
}

TEST_CASE("the demo's binary files are what its tables convert to") {
    const Sandbox files;
    files.copy_from("scenarios/demo");
    for (const auto& [table, binary] : {std::pair{"npcs.csv", "npc.dict"}, {"spawns.csv", "valley.pos"}}) {
        const std::string converted = std::string("converted.") + binary;
        REQUIRE(files.npcsim({"convert", table, converted}).exit_code == 0);
        CHECK(files.read(converted) == files.read(binary));
    }
}

TEST_CASE("a new user goes from init through an edited table to export") {
    const Sandbox files;
    REQUIRE(files.npcsim({"init", "我的 world"}).exit_code == 0);
    const std::string scenario = "我的 world/scenario.toml";
    CHECK(files.npcsim({"check", scenario, "--strict", "--tuning", "我的 world/tougher.toml"}).exit_code == 0);
    CHECK(files.npcsim({"run", scenario}).exit_code == 0);

    const std::string edited = replaced(files.read("我的 world/npcs.csv"), ",160,", ",320,");
    files.write("edited.csv", edited);
    const Value report =
        files.npcsim({"compare", scenario, "--try", "tables.npcs=edited.csv", "--runs", "8", "--json"}).json();
    CHECK(report["tunings"].list().at(0)["metrics"]["time_to_kill_ms.npc.1"]["delta"].number() > 0);
    CHECK(files.npcsim({"export", scenario, "--set", "tables.npcs=edited.csv", "-o", "server"}).exit_code == 0);
    CHECK(files.read("server/npcs.csv") == edited);
    CHECK(files.npcsim({"export", scenario, "--tuning", "我的 world/tougher.toml", "-o", "server"}).exit_code == 0);
    CHECK_SAYS(files.read("server/npcs.csv"), "wolf,200,");
}

TEST_CASE("init writes nothing where one of its files exists") {
    const Sandbox files;
    files.write("spawns.csv", "mine");
    CHECK_SAYS(files.error_of({"init"}), "spawns.csv: it exists already");
    CHECK_SAYS(files.error_of({"init", "new/.."}), "it exists already");
    CHECK(files.read("spawns.csv") == "mine");
    CHECK(!exists(files.path("scenario.toml")));
}

TEST_CASE("the starter's schema has every key with its range and choices") {
    const Sandbox files;
    files.npcsim({"init"});
    CHECK(files.read("scenario.toml").starts_with("#:schema ./npcsim.schema.json\n"));
    CHECK(files.read("npcsim.schema.json") == files.npcsim({"settings", "--schema"}).out);
    const Value schema = parse_json(files.read("npcsim.schema.json"));
    for (const Table& table : all_tables()) {
        const Value& row =
            table.name.empty() ? schema : schema[table.has_rows() ? "definitions" : "properties"][table.name];
        for (const Key& key : table.keys) {
            const Value& schema_of_key = key.name == "NAME" ? row["additionalProperties"]
                                                            : row["properties"][key.name.substr(0, key.name.find('.'))];
            CHECK(schema_of_key.is<Value::Object>());
        }
    }
    const Value& npc = schema["definitions"]["npc"];
    CHECK(npc["additionalProperties"] == Value(false));
    CHECK(npc["properties"]["rank"]["enum"] == Value(Value::List{"normal", "elite", "boss"}));
    CHECK(npc["properties"]["flee_percent"]["anyOf"].list().at(0)["maximum"] == Value(100));
}

TEST_CASE("bash completes commands and options and choices") {
    const Sandbox files;
    files.write("npcsim.bash", files.npcsim({"completions", "bash"}).out);
    const auto offers = [&](const std::string& line) {
        return files
            .run({"bash", "-c",
                  "source npcsim.bash; COMP_WORDS=(npcsim " + line +
                      "); "
                      "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _npcsim; echo ${COMPREPLY[@]}"})
            .out;
    };
    CHECK(offers("ex") == "explain export\n");
    CHECK(offers("check s.toml --str") == "--strict\n");
    CHECK(offers("run --schedule ''") == "events poll\n");
    CHECK(offers("run --schedule =") == "events poll\n");
    CHECK(offers("run --schedule = p") == "poll\n");
    CHECK(offers("run --schedule=p") == "--schedule=poll\n");
    CHECK_SAYS(files.npcsim({"completions", "zsh"}).out, "*--tuning=[");
    CHECK(offers("completions z") == "zsh\n");
    CHECK(offers("run s") == "\n");
    CHECK_SAYS(files.npcsim({"completions", "zsh"}).out, "(events poll)");
    CHECK_SAYS(files.npcsim({"completions", "fish"}).out, "from run' -l schedule -x -a 'events poll'");
    CHECK_SAYS(files.error_of({"completions", "csh"}), "bash, zsh, fish");
}

TEST_CASE("the manual page gives the arguments and the example of a command") {
    const std::string page = Sandbox().npcsim({"manual"}).out;
    CHECK(page.starts_with(".TH NPCSIM 1 "));
    CHECK_SAYS(page, ".SS view\n"
                     R"(\fBnpcsim view\fR \fIA.npcr\fR [\fIB.npcr\fR] \fB\-o\fR, \fB\-\-output\fR \fIF.html\fR)");
    CHECK_SAYS(page, R"(\fBnpcsim merge\fR \fIF.json\fR...)");
    CHECK_SAYS(page, R"(Example: npcsim compare boss.toml harder.toml \-\-try \(aqnpc.*.hp*=1.1\(aq)");
    // Not every roff reads UTF-8.
    CHECK(std::all_of(page.begin(), page.end(), [](unsigned char c) { return c < 0x80; }));
}

TEST_CASE("colour is for terminals and gives way to NO_COLOR") {
    const Sandbox files;
    const auto label = [&](const std::string& force, const std::string& no_color) {
        const std::string err =
            files.run({"env", "CLICOLOR_FORCE=" + force, "NO_COLOR=" + no_color, program(), "nope"}).err;
        return err.substr(0, err.find(':'));
    };
    CHECK(label("", "") == "error");
    CHECK(label("1", "") == "\x1b[1;31merror\x1b[0m");
    CHECK(label("1", "1") == "error");
}

} // namespace npcsim::testing::first_steps_test
