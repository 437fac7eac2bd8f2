#include "formats/tables/csv.hpp"
#include "npcsim/npcsim.hpp"
#include "ops/support/shell_words.hpp"
#include "replay/recording/chunk_file.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::user_text_test {
namespace {

struct NamedFiles : Sandbox {
    NamedFiles() {
        write("own.map", "type octile\nheight 3\nwidth 2\nmap\n..\n..\n..\n");
        write("s.toml",
              "duration = '1s'\nscene.s.map = 'own.map'\nnpc.1 = {}\nspawn.a = { id = 7, npc = 1, at = [1, 1] }");
        write("data/npcs.csv", "id,hp\n1,77\n");
        write("data/a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
        write("data/a.lua", "function on_init(self) end");
        write("data/rules.lua", "function hit(a, b, h) return true end");
        make_folder(path("r"));
    }

    /// Every spelling of an override that names a file by its absolute path.
    [[nodiscard]] Texts overrides() const {
        Texts all{"tables.npcs=@/npcs.csv",
                  "tables.npcs = @/npcs.csv",
                  R"(tables.npcs="@/npcs.csv")",
                  R"("tables".'npcs'='@/npcs.csv')",
                  R"(tables.npcs={ file = "@/npcs.csv", ignore = ["/icon"] })",
                  R"(tables.npcs=["@/npcs.csv"])",
                  R"(tables={ npcs = [{ file = "@/npcs.csv" }] })",
                  R"(scene.s={ map = "@/a.map" })",
                  R"(npc.*.script="@/a.lua")",
                  R"(npc={ 1 = { hp = 5, script = "@/a.lua" } })",
                  R"(script.x.file='@/a.lua')",
                  "rules.formulas=@/rules.lua",
                  R"(command=[{ time = "1s", id = 7, action = "script", script = "@/a.lua" }])"};
        for (std::string& one : all) one = replaced(one, "@", path("data").string());
        return all;
    }

    [[nodiscard]] bool has_absolute_path(const std::string& text) const {
        return text.find(path("").parent_path().filename().string()) != std::string::npos;
    }
};

} // namespace

TEST_CASE("no spelling of an override leaves an absolute path in a stored file") {
    const NamedFiles files;
    for (const std::string& assignment : files.overrides()) {
        INFO(assignment);
        const Output recorded = files.npcsim({"run", "s.toml", "--set", assignment, "--record", "r/a.npcr"});
        INFO(recorded.err);
        REQUIRE(recorded.exit_code == 0);
        const ChunkReader recording(files.path("r/a.npcr"));
        CHECK_FALSE(files.has_absolute_path(recording.read(recording.chunks().front())));
        const Output replayed =
            files.run({"env", "-C", "/", program(), "replay", files.path("r"), "--current", "--json"});
        CHECK(replayed.exit_code == 0);
        CHECK(replayed.json()["recordings"].list().at(0)["settings"] == Value(Value::List{}));

        for (const Texts& study : {Texts{"batch", "--set"}, {"compare", "--try"}, {"sweep", "--vary"}}) {
            REQUIRE(files.npcsim({study[0], "s.toml", study[1], assignment, "--runs", "1", "--results", "r.json"})
                        .exit_code == 0);
            CHECK_FALSE(files.has_absolute_path(files.read("r.json")));
        }
        CHECK_FALSE(
            files.has_absolute_path(api::Simulation::load(files.path("s.toml"), {.overrides = {assignment}}).save()));
    }
}

TEST_CASE("text that only looks like a path is recorded as it is") {
    const NamedFiles files;
    REQUIRE(files.npcsim({"run", "s.toml", "--set", "npc.1.name=/dance", "--record", "a.npcr"}).exit_code == 0);
    CHECK(files.npcsim({"inspect", "a.npcr", "--json"}).json()["source"]["overrides"] ==
          Value(Value::List{"npc.1.name=/dance"}));
}

TEST_CASE("a row with any name can be set and tuned and shrunk") {
    for (const std::string name : {"a=b", "a\\b", "a\"b", "a.b", "a\nseed = 5 # \r'"}) {
        INFO(name);
        const Sandbox files;
        const std::string key = "players." + toml_key(name);
        files.write(
            "s.toml",
            fmt::format(
                "duration = '3s'\nscene.s.size = 4\nnpc.1 = {{ attack_min = 5, attack_max = 5, attack_ms = 50 }}\n"
                "spawn.a = {{ npc = 1, at = [1, 1] }}\n{}.at = [1, 2]\n",
                key));
        const std::string metric = "damage_taken.players." + name;
        CHECK(files.npcsim({"run", "s.toml", "--set", key + ".hp=5", "--json"}).json()["metrics"][metric] == Value(5));
        REQUIRE(
            files.npcsim({"tune", "s.toml", "--vary", key + ".hp=10..90:40", "--target", metric + "=50"}).exit_code ==
            0);
        CHECK(files.hash_of({"s.toml", "--tuning", "tuned.toml"}) ==
              files.hash_of({"s.toml", "--set", key + ".hp=50"}));
        REQUIRE(files.npcsim({"shrink", "s.toml", "--set", "expect." + toml_key(metric) + ".max=1"}).exit_code == 0);
        CHECK(files.npcsim({"run", "shrunk.toml"}).exit_code == 1);
    }
}

TEST_CASE("names stay text in CSV and JSON Lines and HTML") {
    const Sandbox files;
    files.write(
        "s.toml",
        "duration = '1s'\nscene.\"</script>\\u2028\\n\".size = 4\nnpc.1 = {}\nspawn.a = { npc = 1, at = [1, 1] }");
    REQUIRE(files.npcsim({"run", "s.toml", "--events", "e.jsonl", "--html", "a.html", "--set", "name=</script><b>"})
                .exit_code == 0);
    CHECK_SAYS(files.read("e.jsonl"), R"("scene":"</script>\u2028\n")");
    CHECK(files.read("a.html").find("</script><b>") == std::string::npos);
    files.write("=1+1.toml", "npc.1.hp = 5");
    files.write("bad\xff.toml", "npc.1.hp = 6");
    const Output compared =
        files.npcsim({"compare", "s.toml", "=1+1.toml", "bad\xff.toml", "--runs", "2", "--csv", "c.csv", "--json"});
    CHECK_SAYS(files.read("c.csv"), "\n'=1+1.toml,");
    CHECK(compared.json()["tunings"].list().at(1)["name"] == Value("bad\xef\xbf\xbd.toml"));
    files.npcsim({"sweep", "s.toml", "--vary", "npc.1.name=@a,=b", "--runs", "1", "--csv", "s.csv"});
    CHECK_SAYS(files.read("s.csv"), "\n'@a,");
    CHECK_SAYS(files.read("s.csv"), "\n'=b,");
}

TEST_CASE("a negative number in a CSV is no formula") {
    CHECK(csv_line({"-2", "-0.5", "-1e-05", "-1+1", "-inf", "'-0.5"}) == "-2,-0.5,-1e-05,'-1+1,'-inf,''-0.5\n");
}

TEST_CASE("a printed word reaches a shell as it was and has no control character") {
    const Sandbox files;
    for (const std::string text :
         {"plain", "", "a b", "it's $(true) `x` \\n", "two\nlines", "\x1b[2J'%s\\", "bad\xff", "狼"}) {
        CHECK(files.run({"sh", "-c", "printf %s " + shell_word(text)}).out == text);
        CHECK(shell_word(text).find_first_of("\n\x1b\xff") == std::string::npos);
    }
    CHECK(path_word("-a.toml") == "./-a.toml");
}

} // namespace npcsim::testing::user_text_test
