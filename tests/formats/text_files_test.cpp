#include "formats/io/encoding.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::text_files_test {
namespace {

const std::string clean_table = "id,name,hp,attack_max,gold,skills\n1,狼,1200,50,true,a|b\n2,Bear,300,,false,\n";
const std::string clean_map = "type octile\nheight 2\nwidth 7\nmap\n.GS@OTW\n.......\n";

std::string with_line_ends(std::string text, const std::string& end) {
    for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + end.size()))
        text.replace(at, 1, end);
    return text;
}

struct TextFiles : Sandbox {
    const std::string scenario =
        "duration = '20s'\nscene.s.map = 'maps/a.map'\nskill = { a = {}, b.power_percent = 200 }\n"
        "spawn.x = { npc = 1, at = [0, 0], respawn_ms = 1 }\nspawn.y = { npc = 2, at = [6, 1] }\n"
        "players.p = { at = [3, 1], behavior = 'hunt', attack_max = 500, hp = 9999 }\n";

    TextFiles() {
        write("s.toml", scenario + "tables.npcs = 'npcs.csv'\n");
        write("npcs.csv", clean_table);
        write("maps/a.map", clean_map);
    }
    [[nodiscard]] Output run_with(const std::string& file, const std::string& bytes) const {
        write(file, bytes);
        return npcsim({"run", "s.toml"});
    }
};

} // namespace

TEST_CASE("a table gives the same run however a spreadsheet saved it") {
    const TextFiles files;
    const std::string expected = files.npcsim({"run", "s.toml"}).out;
    CHECK_SAYS(expected, "狼");
    for (const std::string& table : Texts{
             "\xef\xbb\xbf" + with_line_ends(clean_table, "\r\n"),
             with_line_ends(clean_table, "\r"),
             transcode(clean_table, "UTF-8", gbk_superset).value(),
             "\xff\xfe" + transcode(clean_table, "UTF-8", "UTF-16LE").value(),
             "id;name;hp;attack_max;gold;skills\n1;狼;1200,0;50;TRUE;a|b\n2;Bear;300;;FALSE;\n",
             "id\tname\thp\tattack_max\tgold\tskills\n1\t狼\t1,200\t50.0\t1\ta | b\n2\tBear\t300",
             "Monsters of act 1,,\n\n ID ,Name,HP,Attack "
             "Max,Gold,Skills,,\n,,,\n2,Bear,300,,,,,\n\"1\",\"狼\",\"1,200\",50,yes,a|b,,\n",
         }) {
        CHECK(files.run_with("npcs.csv", table).out == expected);
    }
}

TEST_CASE("an unknown column is skipped with one warning and a likely typo is an error") {
    const TextFiles files;
    const Output foreign = files.run_with("npcs.csv", "id,icon,model,mp\n1,a.png,m,5\n2,b.png,m,5\n");
    CHECK(foreign.exit_code == 0);
    CHECK(foreign.err == "warning: npcs.csv, line 1: skipping columns that are not ours: icon, model, mp\n");
    CHECK_SAYS(files.run_with("npcs.csv", "id,defence\n1,5\n").err,
               "npcs.csv, line 1: unknown column 'defence'. Did you mean 'defense'?");
}

TEST_CASE("the columns option maps headers to keys and the ignore option silences others") {
    const TextFiles files;
    const std::string expected = files.hash_of({"s.toml"});
    files.write("s.toml", files.scenario +
                              "tables.npcs = { file = 'npcs.csv', columns = { '生命' = 'hp' }, ignore = ['defence'] }");
    CHECK(files.run_with("npcs.csv", "id,生命,attack_max,gold,skills,defence\n1,1200,50,true,a|b,9\n2,300\n")
              .err.empty());
    CHECK(files.hash_of({"s.toml"}) == expected);
}

TEST_CASE("the scenario wins over its tables") {
    const TextFiles files;
    const std::string expected = files.hash_of({"s.toml", "--set", "npc.1.hp=2400"});
    files.write("s.toml", files.scenario + "tables.npcs = 'npcs.csv'\nnpc.1.hp = '*2'");
    CHECK(files.hash_of({"s.toml"}) == expected);
}

TEST_CASE("skills and players come from tables too") {
    const TextFiles files;
    const std::string expected =
        files.hash_of({"s.toml", "--set", "skill.b.radius=3", "--set", "players.p.spread=[2, 0]"});
    files.write("skills.csv", "name,radius\nb,3\n");
    files.write("players.csv", "name,x,y,spread_x\np,0,0,2\n");
    CHECK(files.hash_of({"s.toml", "--set", "tables.skills=skills.csv", "--set", "tables.players=players.csv"}) ==
          expected);
}

TEST_CASE("the order of a table's rows never changes a result") {
    const Sandbox files;
    files.copy_from("scenarios/dungeon");
    files.npcsim({"run", "dungeon.toml", "--record", "a.npcr"});
    for (const char* table : {"npcs.csv", "drops.csv", "spawns.csv"}) {
        files.write(table, files.run({"sh", "-c", fmt::format("head -n 1 {0}; tail -n +2 {0} | tac", table)}).out);
    }
    files.npcsim({"run", "dungeon.toml", "--record", "b.npcr"});
    CHECK((files.read("a.npcr") == files.read("b.npcr")));
}

TEST_CASE("a bad table gets an error with the line and the cause") {
    const TextFiles files;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"id,hp\n1,5\n2,5\n1,6\n", "line 4: duplicate id 1: it is also at npcs.csv, line 2"},
        {"id,hp\n1,lots\n", "line 2: npc.1.hp = \"lots\": unknown name 'lots'"},
        {"id,hp\n1,1,200\n", "line 2: the row has 3 cells, but the header names 2"},
        {"id;hp\n1;1.000\n", "line 2: column 'hp': \"1.000\" is ambiguous"},
        {"id,name\n1,\"a\nb\"\n2,\"open\n", "line 4: a quote opens here and never closes"},
        {"id,hp\n,5\n", "line 2: the row has no 'id'"},
        {"name,hp\nWolf,5\n", "line 1: the header has no 'id' column"},
        {"id,hp,HP\n1,5,6\n", "line 1: two columns are both 'hp'"},
    };
    for (const auto& [table, message] : cases)
        CHECK_SAYS(files.run_with("npcs.csv", table).err, "error: npcs.csv, " + message);
}

TEST_CASE("a scenario and a map saved on Windows give the same run") {
    const TextFiles files;
    const std::string expected = files.hash_of({"s.toml"});
    files.write("s.toml", "\xef\xbb\xbf" + with_line_ends(files.read("s.toml"), "\r\n"));
    files.write("maps/a.map", "\xff\xfe" + transcode(with_line_ends(clean_map, " \r\n"), "UTF-8", "UTF-16LE").value());
    CHECK(files.hash_of({"s.toml", "--set", R"(scene.s.map=maps\a.map)"}) == expected);
}

TEST_CASE("paths are relative to the file that names them") {
    const TextFiles files;
    const std::string expected = files.hash_of({"s.toml"});
    files.write("调整 1/t.toml", "scene.s.map = 'b.map'");
    files.write("调整 1/b.map", clean_map);
    files.write("maps/a.map", "not a map");
    CHECK(files.hash_of({"s.toml", "--tuning", "调整 1/t.toml"}) == expected);
}

TEST_CASE("a bad map gets an error with the line and the cause") {
    const TextFiles files;
    const std::string head = "type octile\nheight 2\nwidth 3\nmap\n";
    CHECK_SAYS(files.run_with("maps/a.map", head + "...\n.x.\n").err,
               "maps/a.map, line 6: column 2: 'x' is no terrain");
    CHECK_SAYS(files.run_with("maps/a.map", head + "...\n..\n").err,
               "line 6: the row has 2 cells, but the map's width is 3");
    CHECK_SAYS(files.run_with("maps/a.map", head + "...\n").err,
               "the map is cut short: it has 1 rows, but its height is 2");
    CHECK_SAYS(files.run_with("maps/a.map", head + "...\n...\n...\n").err,
               "line 7: the map has more rows than its height");
    CHECK_SAYS(files.run_with("maps/a.map", "height 99999\n").err, "line 1: the height must be from 1 to 8192");
    std::filesystem::remove(files.path("maps/a.map"));
    CHECK_SAYS(files.error_of({"run", "s.toml"}), "s.toml, line 2: maps/a.map: cannot open it");
}

} // namespace npcsim::testing::text_files_test
