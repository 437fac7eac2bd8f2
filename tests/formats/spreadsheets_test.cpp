#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::spreadsheets_test {
namespace {

const std::string world = "duration = '30s'\nscene.s.size = 12\nspawn.x = { npc = 1, at = [1, 1], respawn_ms = 50 }\n"
                          "spawn.y = { npc = 2, at = [6, 1] }\n"
                          "players.p = { at = [3, 1], behavior = 'hunt', attack_max = 200, hp = 9999 }\n";
const std::string monsters = "npc.1 = { name = '狼', hp = 1200, attack_max = 55, gold = true, flee_percent = 25 }\n"
                             "npc.2 = { name = 'Bear <&>', hp = 300 }\n";

struct Tables : Sandbox {
    Tables() { copy_from("tests/data/workbooks"); }

    /// A recording holds every setting, so equal recordings mean equal settings.
    [[nodiscard]] bool same_settings(const std::string& a, const std::string& b) const {
        for (const auto& [name, settings] : {std::pair("a", a), std::pair("b", b)}) {
            const Output outcome = run_with(settings, {"--record", name});
            UNSCOPED_INFO(outcome.err);
            if (outcome.exit_code != 0) return false;
        }
        return read("a") == read("b");
    }
    [[nodiscard]] Output run_with(const std::string& settings, Texts more = {}) const {
        write("s.toml", world + settings);
        more.insert(more.begin(), {"run", "s.toml"});
        return npcsim(more);
    }
    [[nodiscard]] std::string table(const std::string& text) const {
        write("npcs.csv", text);
        return "tables.npcs = 'npcs.csv'";
    }
    [[nodiscard]] std::string errors_of(const std::string& text) const { return run_with(table(text)).err; }
};

} // namespace

TEST_CASE("the headers of classic servers map to known columns") {
    const Tables files;
    CHECK(files.same_settings(
        files.table("id,npcName,npcType,hpMax,atkMin,atkMax,def,hpReturn,wanRad,aleRad,purRad,atkRange,walksp,runsp,"
                    "attacksp,stunTime,stopHurTime\n1,Wolf,3,901,2,33,4,5,6,7,18,9,310,211,812,513,7014\n"
                    "2,,2\n3,,1\n4,,4\n5,,5.0\n"),
        "npc.1 = { name = 'Wolf', rank = 'elite', hp = 901, attack_min = 2, attack_max = 33, defense = 4, regen = 5, "
        "wander_radius = 6, alert_radius = 7, pursue_radius = 18, attack_range = 9, walk_ms = 310, run_ms = 211, "
        "attack_ms = 812, idle_ms = 513, give_up_ms = 7014 }\n"
        "npc.2 = {}\nnpc.3.kind = 'service'\nnpc.4.rank = 'boss'\nnpc.5.kind = 'gather'"));
    CHECK_SAYS(files.errors_of("id,npcType\n1,6\n2,2"), "line 2: npcType must be 1 (service)");
    CHECK_SAYS(files.errors_of("id,npcType,rank\n1,3,boss\n2"), "npcType 3 means rank elite, but the row says boss");
    CHECK_SAYS(files.errors_of("id,hp,hpMax\n1,5,6"), "two columns are both 'hp': 'hp' and 'hpMax'");
    CHECK_SAYS(files.errors_of("id,aleRd\n1,5"), "Did you mean 'aleRad'?");
    CHECK_SAYS(files.errors_of("id,mpMax,mdef,dex\n1\n2"), "skipping columns that are not ours: mpMax, mdef, dex");
}

TEST_CASE("the delimiter is chosen by the header and not by the data rows") {
    const Tables files;
    CHECK(files.same_settings(files.table("a, b, c, d, e, f\nid\thp\n1\t1,200,000\n2\t2,000,000\n"),
                              "npc.1.hp = 1200000\nnpc.2.hp = 2000000"));
    CHECK(files.same_settings(files.table("sep=;\r\nid;flee\u00a0percent\r\n1;25%\r\n2\r\n"),
                              "npc.1.flee_percent = 25\nnpc.2 = {}"));
}

TEST_CASE("a stray comma or an unnamed or garbled column never passes in silence") {
    const Tables files;
    CHECK_SAYS(files.errors_of("id,hp,exp\n1,1,200,\n2,300,\n"), "line 2: the row has 4 cells, but the header names 3");
    CHECK_SAYS(files.errors_of("ï»¿id,exp\n1,5\n"), "in the wrong character set");
    CHECK_SAYS(files.errors_of("id,,exp\n1,5,\n2,,\n"), "not ours: B (it has no header)");
    CHECK(files.errors_of("id,exp,,\n1,5,,a note\n2,,,\n") ==
          "warning: npcs.csv, line 1: skipping columns that are not ours: D (it has no header)\n");
}

TEST_CASE("a workbook gives the settings that its spreadsheet shows") {
    const Tables files;
    CHECK(files.same_settings("tables.npcs = 'xlsxwriter.xlsx'", monsters));
    CHECK(files.run_with("tables.npcs = 'xlsxwriter.xlsx'").err.empty());
    CHECK(files.same_settings("tables.npcs = { file = 'libreoffice.xlsx', sheet = '怪物' }", monsters));
    CHECK(files.same_settings("tables.npcs = { file = 'libreoffice.xlsx', sheet = 2 }", monsters));
    for (const std::string& book : Texts{"libreoffice.xlsx", "openpyxl.xlsx"}) {
        CHECK(files.same_settings(monsters + "tables.drops = '" + book + "'",
                                  monsters + "drop.loot.items = [{ item = 'pelt', chance_per_10000 = 6000 }, "
                                             "{ item = 'fang', chance_per_10000 = 4000 }]"));
    }
}

TEST_CASE("several tables may come from one workbook") {
    const Tables files;
    CHECK(
        files.same_settings("tables = { npcs = { file = 'libreoffice.xlsx', sheet = 2 }, drops = 'libreoffice.xlsx' }",
                            monsters + "drop.loot.items = [{ item = 'pelt', chance_per_10000 = 6000 }, "
                                       "{ item = 'fang', chance_per_10000 = 4000 }]"));
}

TEST_CASE("a workbook's cell with a date or an error or no calculated value gets an error") {
    const Tables files;
    const std::string faults = files.run_with("tables.npcs = { file = 'libreoffice.xlsx', sheet = 'faults' }").err;
    CHECK_SAYS(faults, "libreoffice.xlsx, sheet faults, row 2: column 'name': cell B2 has a date");
    CHECK_SAYS(faults, "row 3: column 'hp': cell C3 has the error #DIV/0!");
    CHECK_SAYS(faults, "row 4: npc.3.hp must be a whole number, not \"100%\"");
    CHECK_SAYS(files.run_with("tables.npcs = { file = 'openpyxl.xlsx', sheet = 2 }").err,
               "cell E4 has a formula that was never worked out");
    CHECK_SAYS(files.run_with("tables.npcs = { file = 'openpyxl.xlsx', sheet = 'npc' }").err,
               "openpyxl.xlsx: it has no sheet \"npc\". Its sheets are: Notes, 怪物, drops, faults.");
    CHECK_SAYS(files.npcsim({"check", "s.toml", "--set", "tables.npcs=openpyxl.xlsx"}).err,
               "sheet Notes: reading this sheet, and not '怪物'");
    files.write("cut.xlsx", files.read("openpyxl.xlsx").substr(0, 3000));
    CHECK_SAYS(files.run_with("tables.npcs = 'cut.xlsx'").err, "cut.xlsx: the workbook is damaged or cut short");
    CHECK_SAYS(files.errors_of("\xd0\xcf\x11\xe0"), "old .xls workbook");
}

TEST_CASE("a hostile name stays text in CSV and on the terminal and converts back") {
    const Tables files;
    files.write("map.csv", "id,x,y,npc\n1,2,2,1\n");
    files.npcsim({"convert", "map.csv", "map.pos"});
    // Each entry has a name, the name's CSV cell, and how a terminal shows the name.
    for (const Texts& name : std::vector<Texts>{{"</script><b>", "</script><b>", "</script><b>"},
                                                {"=1+1", "'=1+1", "=1+1"},
                                                {"'@x", "''@x", "'@x"},
                                                {"\x1b[2Jx", "\x1b[2Jx", "\\x1b[2Jx"},
                                                {"a\rb\r\nc", "\"a\rb\r\nc\"", R"(a\x0db\x0d\x0ac)"},
                                                {"ab\u009bc", "ab\u009bc", "ab\\x9bc"}}) {
        files.write("seed.csv", "id,name,hp,name_encoding\n1,x,50,utf-8\n");
        files.npcsim({"convert", "seed.csv", "npc.dict"});
        const std::string dictionary = files.read("npc.dict").replace(8, name[0].size(), name[0]);
        files.write("npc.dict", dictionary);
        files.npcsim({"convert", "npc.dict", "npcs.csv", "--encoding", "utf-8"});
        CHECK_SAYS(files.read("npcs.csv"), "\n1," + name[1] + ",50,");
        files.npcsim({"convert", "npcs.csv", "back.dict"});
        CHECK(files.read("back.dict") == dictionary);
        CHECK_SAYS(
            files.npcsim({"run", "--dict", "npc.dict", "--pos", "map.pos", "--encoding", "utf-8", "--ticks", "9"}).out,
            name[2]);
    }
}

TEST_CASE("JSON output has no control character for a terminal to obey") {
    const Tables files;
    const Output outcome = files.run_with(monsters + R"(players."\u009b\u001b".at = [0, 0])", {"--json"});
    CHECK_SAYS(outcome.out, R"(\u009b\u001b)");
    CHECK(outcome.out.find("\u009b") == std::string::npos);
}

} // namespace npcsim::testing::spreadsheets_test
