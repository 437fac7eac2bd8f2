#include "formats/io/encoding.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"
#include "support/workbook.hpp"

namespace npcsim::testing::studio_tables_test {
namespace {

const std::string wolf_and_bear = "npc.1 = { name = '狼', hp = 300 }\nnpc.2 = { name = 'Bear', hp = 450 }";

struct Studio : Sandbox {
    /// Writes the table, and returns the setting that names it.
    [[nodiscard]] std::string table(const std::string& bytes, const std::string& options = "",
                                    const std::string& kind = "npcs") const {
        write(kind + ".csv", bytes);
        return "tables." + kind + " = { file = '" + kind + ".csv'" + (options.empty() ? "" : ", ") + options + " }\n";
    }
    [[nodiscard]] std::string sheet(const std::string& rows, const std::string& after = "",
                                    const std::string& options = "") const {
        return table(zip_of(workbook_parts({{"npcs", sheet_xml(rows, after)}})), options);
    }
    [[nodiscard]] Output run_with(const std::string& settings, const std::string& recording = "a") const {
        write("s.toml", "duration = '1s'\nscene.s.size = 12\n" + settings);
        return npcsim({"run", "s.toml", "--record", recording});
    }
    /// Returns the messages about `a`. A recording holds every setting, so equal recordings mean equal settings.
    std::string check_same(const std::string& a, const std::string& b) const {
        const Output outcome = run_with(a);
        INFO(a << outcome.err);
        REQUIRE(outcome.exit_code == 0);
        REQUIRE(run_with(b, "b").exit_code == 0);
        const bool are_same = read("a") == read("b");
        CHECK(are_same);
        return outcome.err;
    }
    [[nodiscard]] std::string error_with(const std::string& settings) const {
        const Output outcome = run_with(settings);
        CHECK(outcome.exit_code == 2);
        return outcome.err;
    }
};

} // namespace

TEST_CASE("the layouts of common exporters load as they are with a note of what was skipped") {
    const Studio files;
    const auto note_on = [&](const std::string& text) { return files.check_same(files.table(text), wolf_and_bear); };
    CHECK(note_on("id,name,hp\nint,string,int\n编号,名字,生命\n1,狼,300\n2,Bear,450\n") ==
          "note: npcs.csv: skipping line 2 (types); line 3 (comments)\n");
    // luban
    CHECK(note_on("##var,id,name,hp,#note\n##type,int,string,int!,\n##group,,c,s,\n##,编号,名字,生命,\n,1,狼,300,new\n"
                  "##,7,Old,1,\n,2,Bear,450,\n") ==
          "note: npcs.csv: skipping line 2 (types); line 3 (groups); line 4 (comments); line 6 (switched off with #); "
          "column E (#note)\n");
    note_on("id,name,hp,#\n1,狼,300,\n7,Old,1,#\n2,Bear,450,\n");
    // ET
    CHECK_SAYS(
        note_on(",,,,\n,,,c,s\n,,Id,名字,HP\n,,Id,Name,Hp\n,,int,string,long\n,,1,狼,300\n,#,7,Old,1\n,,2,Bear,450\n"),
        "lines 2, 3 (above the header); line 5 (types); line 7 (switched off with #)\n");
    // tabtoy
    CHECK_SAYS(note_on("ID,Name,HP\nint32,string,int32\nRepeatCheck:true MakeIndex:true,,Default:1\n唯一ID,名称,血量\n"
                       "1,狼,300\n#7,Old,1\n2,Bear,450\n"),
               "line 3 (settings)");
    // GameFramework
    CHECK(
        note_on("#\t怪物表\t\t\t\n#\tId\t\tName\tHP\n#\tint\t\tstring\tint\n#\t编号\t策划备注\t名字\t生命\n"
                "\t1\t小怪\t狼\t300\n\t2\t\tBear\t450\n") ==
        "note: npcs.csv: skipping line 1 (above the header); line 3 (types); line 4 (comments); column C (策划备注)\n");
    note_on("// id,name,hp\n// a remark, with, more, commas\n1,狼,300\n//7,Old,1\n2,Bear,450\n");
    note_on("Number,Called,Life\nint,string,int\nid,name,hp\nA,C,CS\n1,狼,300\n2,Bear,450\n");
    // NoahGameFrame
    files.check_same(files.table("Id,Name,HP\nType,string,int\nPublic,0,1\nSave,0,0\nDesc,名字,生命\nwolf,狼,300\n"),
                     "npc.wolf = { name = '狼', hp = 300 }");
}

TEST_CASE("headings and typed headers and the marks on columns and lists are understood") {
    const Studio files;
    const auto note_on = [&](const std::string& text) { return files.check_same(files.table(text), wolf_and_bear); };
    CHECK(note_on("id:int,name (string),hp#default=3\n1,狼,300\n2,Bear,450\n").empty());
    CHECK_SAYS(note_on("id,name,hp\nForest\n1,狼,300\nCave,,\n2,Bear,450\nEND\n"), "lines 2, 4, 6 (a heading)");
    CHECK_SAYS(note_on("##var,id,*stages,,name,hp\n,1,5,5,狼,300\n,,6,6\n,2,7,7,Bear,450\n"),
               "line 3 (more entries of a list)");
    CHECK_SAYS(files.error_with(files.table("##var,id,*stages,hp\n,1,5,300\n,,6,450\n")),
               "line 3: the row has no 'id'");
    CHECK(note_on(",,,,s,#\n,,Id,Name,HP,Exp\n,,1,狼,300,lots\n,s,2,Bear,450,3\n") ==
          "note: npcs.csv: skipping line 1 (above the header); column B (groups); column F (#Exp)\n");
    files.check_same(files.table("id,hp\nThe key,Hit points\nwolf,300\n"), "npc.wolf.hp = 300");
    CHECK_SAYS(files.error_with(files.table("##column#var,##type\nid,int,1,2\nhp,int,300,450\n")),
               "a column for each record");
}

TEST_CASE("a row of data is never taken for a comment") {
    const Studio files;
    CHECK_SAYS(files.error_with(files.table("id,name,hp\n1,Wolf,lots\n2,Bear,450\n")), "line 2: npc.1.hp");
    CHECK_SAYS(files.error_with(files.table("id,name,hp\nwolf,Wolf,lots\nbear,Bear,450\n")), "npc.wolf.hp");
    CHECK_SAYS(files.error_with(files.table("id,hp\n1,5\n#N/A,6\n")), "line 3");
    files.check_same(files.table("name,range\nlong,\nbolt,3\n", "", "skills"), "skill.long = {}\nskill.bolt.range = 3");
    files.check_same(files.table("name,id\n#1 wolf,1\n#2 wolf,2\n"), "npc.1.name = '#1 wolf'\nnpc.2.name = '#2 wolf'");
    files.check_same(files.table("id,hp,exp\n狼,level * 2,level\n熊,5,6\n"),
                     "npc.'狼' = { hp = 'level * 2', exp = 'level' }\nnpc.'熊' = { hp = 5, exp = 6 }");
    files.check_same(files.table("id,name\nboss,Big\n1,Wolf\n"), "npc.boss.name = 'Big'\nnpc.1.name = 'Wolf'");
    files.check_same(files.table("id,name\n1,#1\n"), "npc.1.name = '#1'");
}

TEST_CASE("header_row and first_row settle what cannot be guessed and the messages name them") {
    const Studio files;
    const std::string defaults = "id,name,hp\n,,100\n1,狼,300\n2,Bear,450\n";
    CHECK_SAYS(files.error_with(files.table(defaults)), "first_row");
    CHECK_SAYS(files.error_with(files.table("id,name,hp\n编号,2 words,生命 1\nlimit,0,-5\n1,狼,300\n2,Bear,450\n")),
               "first_row");
    CHECK_SAYS(files.check_same(files.table(defaults, "first_row = 3"), wolf_and_bear), "line 2 (above first_row)");
    files.check_same(files.table("id,exp,hp,level\nid,name,hp\n1,狼,300\n2,Bear,450\n", "header_row = 2"),
                     wolf_and_bear);
    files.check_same(
        files.table("1,狼,300\n2,Bear,450\n", "header_row = 0, columns = { A = 'id', B = 'name', C = 'hp' }"),
        wolf_and_bear);
    CHECK_SAYS(files.error_with(files.table("a,b\n1,2\n")), "give header_row and first_row");
    CHECK_SAYS(files.error_with(files.table(defaults, "header_row = 9")), "header_row is 9, but that row is empty");
    CHECK_SAYS(files.error_with(files.table(defaults, "header_row = 2, first_row = 2")),
               "s.toml, line 3: first_row is");
}

TEST_CASE("a row that is switched off does not spawn even if its marker column is ignored") {
    const Studio files;
    const std::string spawns = "#,id,npc,x,y,count\n,100,1,3,3,2\n#,200,1,9,9,50\n,#300,1,9,9,50\n";
    CHECK_SAYS(files.check_same(files.table(spawns, "ignore = ['#']", "spawns") + "npc.1 = {}",
                                "npc.1 = {}\nspawn.100 = { id = 100, npc = 1, at = [3, 3], count = 2 }"),
               "lines 3, 4 (switched off with #)");
}

TEST_CASE("a column can be named by its place or give several keys") {
    const Studio files;
    const std::string unnamed = ",name,hp\n1,狼,300\n2,Bear,450\n";
    CHECK_SAYS(files.error_with(files.table(unnamed)), R"(columns = { A = "id" })");
    for (const std::string& name : Texts{"A", "''", "'column A'"})
        CHECK(files.check_same(files.table(unnamed, "columns = { " + name + " = 'id' }"), wolf_and_bear).empty());
    files.check_same(files.table("id,name,hp,hp\n1,狼,9,300\n2,Bear,9,450\n", "ignore = ['column C']"), wolf_and_bear);
    CHECK_SAYS(files.error_with(files.table("id,Attack\n1,20\n")),
               R"(columns = { Attack = ["attack_min", "attack_max"] })");
    files.check_same(files.table("id,Attack,Function\n1,20,shop\n", "columns.Attack = ['attack_min', 'attack_max']"),
                     "npc.1 = { attack_min = 20, attack_max = 20 }");
}

TEST_CASE("blank names the values that mean not set") {
    const Studio files;
    const std::string text = "id,name,hp,alert_radius\n1,NULL,-1,-1.0\n2,Bear,450,3\n";
    CHECK_SAYS(files.error_with(files.table(text)), R"(blank = ["-1"])");
    files.check_same(files.table(text, "blank = [-1, 'null']"),
                     "npc.1 = {}\nnpc.2 = { name = 'Bear', hp = 450, alert_radius = 3 }");
    files.check_same(files.table("id,npc,x,y,count\n0,1,0,3,0\n", "blank = ['0']", "spawns") + "npc.1 = {}",
                     "npc.1 = {}\nspawn.0 = { id = 0, npc = 1, at = [0, 3] }");
}

TEST_CASE("a fraction is rounded on request and a number cell is never ambiguous") {
    const Studio files;
    const std::string rows = "id|hp\n1|132.25\n2|152.125\n3|0.5";
    const std::string errors = files.error_with(files.sheet(rows));
    CHECK_SAYS(errors, "cell B2 holds 132.25. Round it there, or give this table round = true");
    CHECK_SAYS(errors, "cell B3 holds 152.125");
    const std::string rounded = "npc.1.hp = 132\nnpc.2.hp = 152\nnpc.3.hp = 1";
    files.check_same(files.sheet(rows, "", "round = true"), rounded);
    files.check_same(files.table("id,hp\n1,132.25\n2,152.125\n3,0.5\n", "round = true"), rounded);
    files.check_same(files.table("id;hp\n1;132,25\n2;151,75\n3;0,5\n", "round = true"), rounded);
    CHECK_SAYS(files.error_with(files.table("id;hp\n1;152.125\n", "round = true")), "is ambiguous");
    CHECK_SAYS(files.error_with(files.table("id,hp\n1.5,3\n", "round = true")), "npc.1.5");
}

TEST_CASE("scale turns a table's unit into its key's") {
    const Studio files;
    const std::string text = "id,attack_ms,alert_radius\n1,1.125,256\n2,2,\n";
    files.check_same(files.table(text, "scale = { attack_ms = 1000, alert_radius = 0.03125 }"),
                     "npc.1 = { attack_ms = 1125, alert_radius = 8 }\nnpc.2.attack_ms = 2000");
    CHECK_SAYS(files.error_with(files.table(text, "scale.atack_ms = 2")), "Did you mean 'attack_ms'?");
}

TEST_CASE("encoding names a table's code page and GBK is never assumed in silence") {
    const Studio files;
    for (const Texts& one :
         std::vector<Texts>{{"cp949", "늑대"}, {"windows-1252", "Höhlenbär"}, {"big5", "野狼王"}, {"gbk", "山猫"}}) {
        const std::string bytes = transcode("id,name\n1," + one[1] + "\n", "UTF-8", one[0].c_str()).value();
        CHECK(files.check_same(files.table(bytes, "encoding = '" + one[0] + "'"), "npc.1.name = '" + one[1] + "'")
                  .empty());
    }
    CHECK_SAYS(
        files.check_same(files.table("id,name\n1,\xc0\xc7\n"), "npc.1.name = '狼'"),
        "note: npcs.csv: this is not UTF-8, so it is read as GBK. In [tables], name its code page with encoding");
    files.check_same(files.table("\xef\xbb\xbfid,name\n1,狼\n", "encoding = 950"), "npc.1.name = '狼'");
    CHECK_SAYS(files.error_with(files.table("id,name\n1,caf\xe9\n")), "encoding = ");
    CHECK_SAYS(files.error_with(files.table("id\n1\n", "encoding = 'klingon'")), "unknown encoding \"klingon\"");
    CHECK_SAYS(files.error_with(files.table("id,name\n1,\xff\n", "encoding = 'big5'")),
               "line 2: this is not text in big5");
}

TEST_CASE("a merged cell gives its value to every cell that it covers") {
    const Studio files;
    const auto merges = [](const Texts& ranges) {
        std::string xml;
        for (const std::string& range : ranges) xml += "<mergeCell ref='" + range + "'/>";
        return "<mergeCells>" + xml + "</mergeCells>";
    };
    CHECK_SAYS(files.check_same(
                   files.sheet("Name\nid|walk_ms|run_ms\nForest\n1|900\n2\n3|5|6", merges({"A1:C1", "A3:C3", "B4:C5"})),
                   "npc.1 = { walk_ms = 900, run_ms = 900 }\nnpc.2 = { walk_ms = 900, run_ms = 900 }\n"
                   "npc.3 = { walk_ms = 5, run_ms = 6 }"),
               "row 3 (a heading)");
    CHECK_SAYS(files.check_same(files.sheet("id|hp||exp\n1|5|6|7", merges({"B1:C1"})), "npc.1 = { hp = 5, exp = 7 }"),
               "C (its header is part of the merged cell B1:C1)");
}

TEST_CASE("a workbook whose parts are named with backslashes or in another case loads") {
    const Studio files;
    ZipMembers parts = workbook_parts({{"npcs", sheet_xml("id|name|hp\n1|狼|300\n2|Bear|450")}});
    for (auto& part : parts) std::replace(part.first.begin(), part.first.end(), '/', '\\');
    parts[1].first = "XL\\Sheet1.xml";
    files.check_same(files.table(zip_of(parts)), wolf_and_bear);
}

TEST_CASE("names that differ only in case get a warning") {
    const Studio files;
    const std::string drops = "group,item,chance_per_10000\npelts,pelt,5000\nPelts,fang,1000\npelts,Fang.,1\n";
    const std::string said =
        files.run_with(files.table(drops, "", "drops") + "npc.1 = { drops = 'pelts', tags = ['Élite', 'élite'] }").err;
    CHECK_SAYS(
        said,
        "'pelts' and 'Pelts' (drops.csv, line 3) differ only in case or a full stop, so they are two drop groups");
    CHECK_SAYS(said, "two items");
    CHECK_SAYS(said, "two tags");
    CHECK_SAYS(files.npcsim({"check", "s.toml"}).err, "drop.Pelts is unused");
}

TEST_CASE("spawn rows that are numbered in sequence may have counts above 1") {
    const Studio files;
    const std::string spawns = "id,npc,x,y,count\n1,1,3,3,2\n2,1,9,9,5\n3,1,5,5,1\n4,1,6,6,3\n";
    const Output outcome = files.run_with(files.table(spawns, "", "spawns") + "npc.1 = {}");
    CHECK_SAYS(outcome.err, "spawn.1 and 1 more");
    CHECK_SAYS(files.npcsim({"check", "s.toml"}).out, "11 actors");
    // Rows 3 and 4 have room, so they keep their ids.
    for (const char* id : {"3", "4", "6"}) CHECK(files.npcsim({"explain", "a", "--id", id}).exit_code == 0);
    CHECK_SAYS(files.error_with("npc.1 = {}\nspawn.a = { npc = 1, at = [1, 1], id = 5, count = 2 }\n"
                                "spawn.b = { npc = 1, at = [1, 1], id = 6 }"),
               "count = 2");
}

TEST_CASE("a text id among numbers gets a note since its row may be a total") {
    const Studio files;
    CHECK_SAYS(files.run_with(files.table("id,hp\n1,5\n2,6\nTotal,11\n")).err, "the id 'Total' is text");
}

TEST_CASE("a lookup's file may be laid out as any other table") {
    const Studio files;
    const auto check_gives = [&](const std::string& text, const std::string& keys, const std::string& rows) {
        files.write("l.csv", text);
        files.check_same("[lookup.l]\nfile = 'l.csv'\n" + keys, "lookup.l.rows = " + rows);
    };
    const std::string grid = "{ 1 = { exp = 10, hp = 1.5 }, 2 = { exp = 20 } }";
    check_gives(
        "##var,level,exp,hp,#note\n##type,int,int,float,\n##,等级,经验,生命,\n,1,10,1.5,a\n##,7,1,1\n,2,20,-1\n",
        "blank = [-1]", grid);
    check_gives("Levels\nlevel,exp,hp,icon\nint,int,float,string\n1,10,1.5,a.png\n2,20,,b.png\n", "ignore = ['icon']",
                grid);
    check_gives("Levels\n1,10\n#2,5\n3,30\n", "", "{ 1 = 10, 3 = 30 }");
    check_gives("1.0,10\n\"1,000\",30\n", "", "{ 1 = 10, 1000 = 30 }");
    check_gives(transcode("火,2\n水,3\n", "UTF-8", "BIG5").value(), "encoding = 'big5'", "{ '火' = 2, '水' = 3 }");
}

TEST_CASE("a column of a stat takes the options of its table") {
    const Studio files;
    const std::string stats = "stat = { crit = {}, luck = {} }\n";
    const std::string text = "id,Crit,暴击,crit2\n1,152.125,12.5%,1\n";
    const std::string columns = "columns = { Crit = 'luck', '暴击' = 'crit' }";
    CHECK_SAYS(files.error_with(stats + files.table(text, columns)), "scale = { crit = 1 } for percent");
    files.check_same(stats + files.table(text, columns + ", scale.crit = 0.01, round = true"),
                     stats + "npc.1.stats = { luck = 152.125, crit = 0.125 }");
}

TEST_CASE("a message points to the real cause") {
    const Studio files;
    CHECK_SAYS(files.error_with(files.table("id,Gold\n1,100\n")), "list it under ignore");
    CHECK_SAYS(files.error_with("tables.npcs = { file = 'a.csv', columns = { 生命 = 'hp' } }"), "in quotes");
    CHECK(files.error_with(R"(tables.npcs = "tables\npcs.csv")")
              .ends_with("escape \\n in it. Write a path with / between its folders.\n"));
    CHECK_SAYS(files.error_with(R"(scene.t.map = "maps\town.map")"), "escape \\t in it");
}

TEST_CASE("a first row of blanks or formulas is data, and a switched-off id says nothing of its column") {
    const Studio files;
    files.check_same(files.table("id,rank,defense,avoid\nwolf,boss,null,null\nbear,,3,4\n", "blank = ['null']"),
                     "npc.wolf.rank = 'boss'\nnpc.bear = { defense = 3, avoid = 4 }");
    files.check_same(files.table("id,hp,defense\nking,level * 100 + 1,level * 5\n1,100,5\n2,200,6\n"),
                     "npc.king = { hp = 'level * 100 + 1', defense = 'level * 5' }\n"
                     "npc.1 = { hp = 100, defense = 5 }\nnpc.2 = { hp = 200, defense = 6 }");
    const std::string stats = "stat.vit.default = 100\nstat.str.default = 5\n";
    files.check_same(stats + files.table("id,hp,defense\nwolf,vit,str\nbear,300,3\n"),
                     stats + "npc.wolf = { hp = 'vit', defense = 'str' }\nnpc.bear = { hp = 300, defense = 3 }");
    files.check_same(files.table("ID,Name,Hp\nint32,string,int32\nRepeatCheck:true,,\n编号,名字,血\n1,a,5\n#2,b,6\n"),
                     "npc.1 = { name = 'a', hp = 5 }");
}

TEST_CASE("a scaled cell of fifteen digits gives its whole number") {
    const Studio files;
    files.check_same(files.table("id,attack_ms\n1,0.116666666666667\n", "scale = { attack_ms = 60000 }"),
                     "npc.1.attack_ms = 7000");
}

TEST_CASE("another file takes over a table's options, or a warning names them") {
    const Studio files;
    const std::string table =
        files.table("id,Health,attack_ms\n1,500,2\n", "columns = { Health = 'hp' }, scale = { attack_ms = 1000 }");
    files.write("edited.csv", "id,Health,attack_ms\n1,600,2\n");
    REQUIRE(files.run_with("npc.1 = { hp = 600, attack_ms = 2000 }", "b").exit_code == 0);
    REQUIRE(files.run_with(table).exit_code == 0);
    CHECK(files.npcsim({"run", "s.toml", "--set", "tables.npcs.file=edited.csv", "--record", "a"}).err.empty());
    CHECK(files.npcsim({"diff", "a", "b", "--json"}).json()["settings"] == Value(Value::List{}));
    CHECK_SAYS(files.npcsim({"run", "s.toml", "--set", "tables.npcs=edited.csv"}).err,
               "edited.csv is read without the options that tables.npcs had: columns, scale. To keep them, set "
               "tables.npcs.file");
}

} // namespace npcsim::testing::studio_tables_test
