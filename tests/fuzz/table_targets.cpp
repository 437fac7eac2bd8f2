#include "core/error.hpp"
#include "formats/export/edited_workbook.hpp"
#include "formats/io/toml.hpp"
#include "formats/io/unpacking.hpp"
#include "formats/tables/csv_tables.hpp"
#include "formats/tables/lookup_grid.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/worlds.hpp"
#include "ops/init/guessed_scenario.hpp"
#include "settings/numbers.hpp"
#include "support/workbook.hpp"

#include <array>

namespace npcsim::fuzz {
namespace {

/// Writes a scenario for the table as `init --from` does. That must at least be valid TOML.
void guess_scenario(TableFile& file) {
    const std::vector<ops::StudioTable> tables{{file, file.is_workbook() ? file.visible_sheets().at(0) : "", ""}};
    const std::vector<ops::TableGuess> guesses = ops::guess_tables(tables);
    if (guesses.front().kind != "npcs" || !guesses.front().left_out.empty()) return;
    const std::string text = ops::guessed_scenario(guesses, "");
    ensure(Diagnostics().attempt([&] { parse_toml(text, Origin::of("scenario")); }), "a guessed scenario is TOML");
}

/// Changes a cell as `export` does, and reads the copy.
void edit_workbook(const std::string& bytes) {
    EditedWorkbook workbook(bytes);
    for (const SheetCell& cell : {SheetCell{0, {2, 1}}, SheetCell{0, {3, 9}}}) {
        if (Diagnostics().attempt([&] { workbook.check_is_no_formula(cell); })) workbook.set(cell, "7");
    }
    Diagnostics diagnostics;
    TableFile(workbook.bytes(), Origin::of("copy")).read_worksheet(1, "", diagnostics);
}

void run_table(std::string_view kind, std::string bytes, const Value& options = {}) {
    Diagnostics diagnostics = Diagnostics::thorough();
    CsvTables tables({.stats = {"crit"}, .has_damage_types = true, .has_model = true}, diagnostics);
    TableFile file(std::move(bytes), Origin::of("table"));
    Diagnostics().attempt([&] {
        if (!file.is_workbook() || !file.visible_sheets().empty()) guess_scenario(file);
    });
    if (file.is_workbook()) Diagnostics().attempt([&] { edit_workbook(file.bytes()); });
    Diagnostics().attempt([&] {
        Diagnostics unused;
        const Value cells = LookupGrid(file, Value::Object{{"name", "grid"}}, file.origin(), unused).cells();
        ensure(cells.is<Value::Object>(), "a lookup's cells are a table");
    });
    tables.add(kind, file, options, file.origin());
    exercise("stat.crit = {}\nscene.crypt.size = 48\nscene.tomb.size = 24\nnpc = { 1 = {}, 2 = {}, 3 = {}, 4 = {} }\n"
             "spawn.one = { npc = 1, scene = 'crypt', at = [2, 2] }",
             tables.finish([](const Table&, const std::string&) { return true; }), {}, diagnostics);
}

/// An input's first line says which kind of table follows, and may go on with its options as an inline TOML table.
void run_csv(std::string_view input) {
    const std::string_view first_line = take_line(input);
    for (const std::string kind : {"npcs", "skills", "drops", "spawns", "players", "statuses", "stats", "formulas",
                                   "priorities", "effects", "reactions", "outcomes"}) {
        if (first_line == kind) run_table(kind, std::string(input));
        else if (first_line.starts_with(kind + " {"))
            run_table(kind, std::string(input),
                      parse_toml("options =" + std::string(first_line.substr(kind.size())),
                                 Origin::of("options"))["options"]);
    }
}

Seeds csv_seeds() {
    Seeds seeds{"npcs { blank = [-1], round = true, scale.attack_ms = 1000, columns = { B = 'id', '攻击' = "
                "['attack_min', 'attack_max'] } }\n"
                "##var,,hp,攻击,attack_ms\n##type,string,float,int,float\n,编号,生命,攻击,间隔\n,wolf,132.25,-1,1.5\n##"
                ",bear,1,1,1\n",
                "npcs { encoding = 'big5', header_row = 2, first_row = 4 }\ntitle\nid,name\nint,string\n1,\xaf\x54\n",
                "effects\nof_npc,action,amount\n1,damage,2 * crit\n",
                "skills\nsep=;\r\nname;range;power_percent;area.life_ms\r\n\"bolt\";4;130%;1 200\r\n",
                "players\nname\tx\ty\tscene\tbehavior\twaypoints\nscout\t3\t3\tcrypt\troute\t3,4|9,4\n"};
    for (const Path& file : project_files("scenarios", {".csv"}))
        seeds.push_back(file.stem().string() + '\n' + read_file(file));
    return seeds;
}

void run_workbook(std::string_view input) {
    testing::ZipMembers members;
    for (InputPart& part : split_parts(input)) members.emplace_back(std::move(part.label), std::move(part.bytes));
    run_table("npcs", members.empty() ? std::string(input) : testing::zip_of(members));
}

Seeds workbook_seeds() {
    constexpr std::array names{
        "_rels/.rels",          "xl/workbook.xml",          "xl/_rels/workbook.xml.rels", "xl/styles.xml",
        "xl/sharedStrings.xml", "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"};
    std::vector<InputPart> with_formulas;
    for (const auto& [name, xml] :
         testing::workbook_parts({{"npcs", testing::sheet_xml("id|level|hp|exp\n1|3|=B2*'a b'!$A$1 300|=Rate 2\n2|4|5",
                                                              "<mergeCells><mergeCell ref='C3:D3'/></mergeCells>")},
                                  {"a b", testing::sheet_xml("=SUM(npcs!B:B) 100")}},
                                 "<definedNames><definedName name='rate'>npcs!$B$2</definedName></definedNames>"))
        with_formulas.push_back({name, xml});
    Seeds seeds{join_parts(with_formulas)};
    for (const std::string& bytes : contents_of(project_files("tests/data", {".xlsx"}))) {
        ZipArchive archive(bytes, max_workbook_bytes);
        std::vector<InputPart> parts;
        for (const char* name : names) {
            if (const auto member = archive.read(name)) parts.push_back({name, *member});
        }
        seeds.insert(seeds.end(), {bytes, join_parts(parts)});
    }
    return seeds;
}

} // namespace

Target csv_target() { return {"csv", run_csv, csv_seeds}; }
Target workbook_target() { return {"workbook", run_workbook, workbook_seeds}; }

} // namespace npcsim::fuzz
