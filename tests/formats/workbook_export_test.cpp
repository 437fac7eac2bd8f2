#include "formats/export/formula_references.hpp"
#include "formats/io/unpacking.hpp"
#include "formats/tables/workbook.hpp"
#include "formats/tables/workbook_writer.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"
#include "support/workbook.hpp"

namespace npcsim::testing::workbook_export_test {
namespace {

struct Book : Sandbox {
    explicit Book(const ZipMembers& sheets, const std::string& options = "", const std::string& after = "") {
        write("game.xlsx", zip_of(workbook_parts(sheets, after)));
        write("s.toml", "duration = '1s'\nscene.s.size = 9\n[tables.npcs]\nfile = 'game.xlsx'\n" + options);
    }
    [[nodiscard]] Output export_with(const std::string& tuning) const {
        write("t.toml", tuning);
        Output outcome = npcsim({"export", "s.toml", "--tuning", "t.toml", "-o", "out"});
        write("out/s.toml", read("s.toml"));
        return outcome;
    }
    [[nodiscard]] std::string part(const std::string& name, const std::string& file = "out/game.xlsx") const {
        const std::string bytes = read(file);
        return ZipArchive(bytes, max_workbook_bytes).read(name).value();
    }
    [[nodiscard]] bool copy_has_tuned_settings() const {
        npcsim({"run", "s.toml", "--tuning", "t.toml", "--record", "a.npcr"});
        npcsim({"run", "out/s.toml", "--record", "b.npcr"});
        return npcsim({"diff", "a.npcr", "b.npcr", "--json"}).json()["settings"] == Value(Value::List{});
    }
};

std::vector<CsvRow> rows_in(const std::string& bytes) {
    Diagnostics diagnostics;
    return TableFile(bytes, Origin::of("a.xlsx")).read_worksheet({}, "", diagnostics).rows;
}

} // namespace

TEST_CASE("export changes only the tuned cells of a workbook") {
    const std::string other = sheet_xml("x|=1+1 2");
    const Book files(
        {{"npcs", sheet_xml("id|name|hp|exp|level\n1|Wolf|300||3\n2|Bear|450", "<!-- kept -->")}, {"other", other}});
    REQUIRE(files.export_with("npc.1 = { hp = '*1.1', exp = 7 }\nnpc.2.level = 9").exit_code == 0);
    CHECK(files.part("xl/sheet1.xml") ==
          sheet_xml("id|name|hp|exp|level\n1|Wolf|330|7|3\n2|Bear|450||9", "<!-- kept -->"));
    CHECK(files.part("xl/sheet2.xml") == other);
    CHECK(files.part("xl/book.xml") == files.part("xl/book.xml", "game.xlsx"));
    REQUIRE(files
                .export_with(R"(npc.1.name = "<狼> & _x0041_ \u0001\n.")"
                             "\nnpc.2.name = '007'")
                .exit_code == 0);
    CHECK(files.copy_has_tuned_settings());
}

TEST_CASE("export writes two tables into one real workbook and keeps their styles and types") {
    const Book files({});
    files.copy_from("tests/data/workbooks");
    files.write("s.toml", "scene.s.size = 9\ntables.npcs = { file = 'libreoffice.xlsx', sheet = 2 }\n"
                          "tables.drops = './libreoffice.xlsx'");
    const Output outcome = files.export_with(
        "npc.2.hp = 333\nnpc.1 = { flee_percent = 35, gold = false }\n"
        "drop.loot.items = [{ item = 'pelt', chance_per_10000 = 5000 }, { item = 'fang', chance_per_10000 = 4000 }]");
    INFO(outcome.out << outcome.err);
    CHECK(outcome.exit_code == 0);
    CHECK(files.copy_has_tuned_settings());
    CHECK_SAYS(files.part("xl/worksheets/sheet2.xml", "out/libreoffice.xlsx"), "<v>0.35</v>");
    for (const char* name : {"xl/styles.xml", "xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"})
        CHECK(files.part(name, "out/libreoffice.xlsx") == files.part(name, "libreoffice.xlsx"));
}

TEST_CASE("export never overwrites a formula and says which cells feed it") {
    const Book files({{"npcs", sheet_xml("id|level|hp\n1|3|=B2*'The curve'!$B$1 300")},
                      {"The curve", sheet_xml("hp|=Base*2 100|50")}},
                     "", "<definedNames><definedName name='base'>'The curve'!$C$1</definedName></definedNames>");
    const Output outcome = files.export_with("npc.1.hp = 400");
    CHECK(outcome.exit_code == 1);
    CHECK_SAYS(outcome.out, "cell C2 of sheet npcs has the formula =B2*'The curve'!$B$1, and formulas are never "
                            "overwritten. It is fed by B2, The curve!B1 (a formula too), The curve!C1.");
    CHECK(files.read("out/game.xlsx") == files.read("game.xlsx"));
}

TEST_CASE("a formula that depends on a changed cell loses its stale value and the others keep theirs") {
    const Book files({{"npcs", sheet_xml("id|level|hp|exp\n1|3|=sums!A1 300|=A2-1 0\n2|4|=B3*100 400")},
                      {"sums", sheet_xml("=npcs!B2*100 300|=SUM(npcs!C:C) 700|=npcs!B3 4|=INDIRECT(\"A1\") 300")}});
    const Output outcome = files.export_with("npc.1.level = 5");
    CHECK(outcome.exit_code == 0);
    CHECK_SAYS(outcome.err, "the formula in C2 gives npc.1.hp, and follows a changed cell");
    CHECK(files.part("xl/sheet2.xml") ==
          R"(<worksheet><sheetData><row r="1"><c r="A1"><f>npcs!B2*100</f></c><c r="B1"><f>SUM(npcs!C:C)</f></c>)"
          R"(<c r="C1"><f>npcs!B3</f><v>4</v></c><c r="D1"><f>INDIRECT("A1")</f></c></row></sheetData></worksheet>)");
    CHECK_SAYS(files.part("xl/book.xml"), R"(</sheets><calcPr fullCalcOnLoad="1")");
    const std::string errors = files.error_of({"run", "out/s.toml"});
    CHECK_SAYS(errors, "cell C2 has a formula that was never worked out, or not since its inputs changed");
    CHECK(std::count(errors.begin(), errors.end(), '\n') == 1);
}

TEST_CASE("shared and array and text formulas are never overwritten nor read when stale") {
    std::string sheet = sheet_xml("id|level|hp|exp|name\n1|3|=H2 300|=E2 3|=N 1\n2|4|=H3 400|4");
    sheet = replaced(sheet, "<f>H2</f>", "<f t='shared' si='0' ref='C2:C3'>B2*100</f>");
    sheet = replaced(sheet, "<f>H3</f>", "<f t='shared' si='0'/>");
    sheet = replaced(sheet, "<f>E2</f>", "<f t='array' ref='D2:D3'>B2:B3</f>");
    sheet = replaced(sheet, "><f>N</f><v>1</v>", " t='str'><f>\"Lv\"&amp;B3</f><v>Lv4</v>");
    const Book files({{"npcs", sheet}});
    const Output refused = files.export_with("npc.2 = { hp = 1, exp = 1 }");
    CHECK_SAYS(refused.out, "cell C3 of sheet npcs has the formula =B3*100");
    CHECK_SAYS(refused.out, "cell D3 of sheet npcs has the formula =B2:B3");
    REQUIRE(files.export_with("npc.2.level = 5").exit_code == 0);
    const std::string errors = files.error_of({"run", "out/s.toml"});
    for (const char* cell : {"cell C3", "cell D2", "cell D3", "cell E2"}) CHECK_SAYS(errors, cell);
    CHECK(errors.find("cell C2") == std::string::npos);
}

TEST_CASE("a cell that gives several values is written only if all of them change alike") {
    const Book files(
        {{"npcs", sheet_xml("id|hp|Atk\n1|300|5\n2||6", "<mergeCells><mergeCell ref='B2:B3'/></mergeCells>")}},
        "columns.Atk = ['attack_min', 'attack_max']");
    const Output refused = files.export_with("npc.2.hp = 9\nnpc.1.attack_max = 9");
    CHECK_SAYS(refused.out, "the merged cell B2:B3 also gives npc.1.hp");
    CHECK_SAYS(refused.out, "the cell C2 also gives npc.1.attack_min");
    CHECK(files.export_with("npc.'*' = { hp = '*2', attack_min = '+1', attack_max = '+1' }").exit_code == 0);
    CHECK(files.copy_has_tuned_settings());
}

TEST_CASE("export writes in the unit and the code page of the table and never writes a blank value") {
    const Book files({});
    files.write("npcs.csv", "id,name,attack_ms,exp\nint,string,float,int\n1,\xb3\xa5,1.5,3\n#2,off,1,1\n");
    files.write("s.toml", "scene.s.size = 9\ntables.npcs = { file = 'npcs.csv', encoding = 'big5', blank = [0], "
                          "scale.attack_ms = 1000 }");
    CHECK_SAYS(files.export_with("npc.1 = { attack_ms = 1125, name = '狼', exp = 0 }").out, "0 is listed under blank");
    CHECK(files.read("out/npcs.csv") ==
          "id,name,attack_ms,exp\nint,string,float,int\n1,\xaf\x54,1.125,3\n#2,off,1,1\n");
}

TEST_CASE("the references of a formula are found and moved") {
    const FormulaReferences found = references_in("LOG10(A1)+SUM('It''s'!$B2:C$3,D:E)&\"F6\"+1E5+Rate+#REF!", 2, 1);
    CHECK(found.text == "LOG10(B3)+SUM('It''s'!$B4:D$3,E:F)&\"F6\"+1E5+Rate+#REF!");
    REQUIRE(found.ranges.size() == 3);
    CHECK(found.ranges[1].sheet == "It's");
    CHECK(found.ranges[1].cells.text() == "B3:D4");
    CHECK(found.ranges[2].sheet.empty());
    CHECK(found.ranges[2].cells.contains({900'000, 5}));
    CHECK(found.names == Texts{"rate"});
    CHECK(!found.may_read_anything);
    CHECK(references_in("SUMIF(A2:A3,2,B2)/20").ranges.at(1).cells.text() == "B2:B3");
    for (const char* hidden : {"OFFSET(A1,1,1)", "Table1[hp]", "A1:INDEX(A:A,3)", "SUM(Jan:Mar!A1)", "[1]Sheet1!A1"})
        CHECK((references_in(hidden).may_read_anything));
}

TEST_CASE("a table of results is a workbook if its name ends in .xlsx") {
    const std::vector<CsvRow> rows =
        rows_in(table_bytes_for("A.XLSX", csv_line({"1", "b"}) + csv_line({"=x", "-0.25", "007", "9007199254740993"})));
    REQUIRE(rows.size() == 2);
    CHECK(rows[1].cells == Texts{"=x", "-0.25", "007", "9007199254740993"});
    CHECK(rows[1].numbers == std::vector{false, true});
    CHECK(!rows[0].is_number(0));

    const Book files({{"npcs", sheet_xml("id\n1")}});
    for (const Texts& command :
         std::vector<Texts>{{"run"}, {"batch", "--runs", "2"}, {"sweep", "--runs", "2", "--vary", "npc.1.hp=1,2"}}) {
        for (const char* name : {"r.csv", "r.xlsx"}) {
            Texts arguments = command;
            arguments.insert(arguments.end(), {"s.toml", "--csv", name});
            REQUIRE(files.npcsim(arguments).exit_code == 0);
        }
        const bool is_same_table = files.read("r.xlsx") == table_bytes_for("r.xlsx", files.read("r.csv"));
        CHECK(is_same_table);
    }
}

TEST_CASE("export never writes a mark that would switch a row off") {
    const Book files({{"npcs", sheet_xml("name|id\nWolf|1")}});
    const Output outcome = files.export_with("npc.1.name = '#1'");
    CHECK(outcome.exit_code == 1);
    CHECK_SAYS(outcome.out, "#1 would switch its row off");
}

} // namespace npcsim::testing::workbook_export_test
