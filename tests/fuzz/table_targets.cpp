#include "formats/io/unpacking.hpp"
#include "formats/tables/csv_tables.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/worlds.hpp"
#include "support/zip.hpp"

#include <array>

namespace npcsim::fuzz {
namespace {

void run_table(std::string_view kind, std::string bytes) {
    Diagnostics diagnostics = Diagnostics::thorough();
    CsvTables tables(diagnostics);
    TableFile file(std::move(bytes), Origin::of("table"));
    tables.add(kind, file, {});
    exercise("scene.crypt.size = 48\nscene.tomb.size = 24\nnpc = { 1 = {}, 2 = {}, 3 = {}, 4 = {} }\n"
             "spawn.one = { npc = 1, scene = 'crypt', at = [2, 2] }",
             tables.finish(), {}, diagnostics);
}

/// An input's first line says which kind of table follows.
void run_csv(std::string_view input) {
    for (const std::string kind : {"npcs", "skills", "drops", "spawns", "players"}) {
        if (input.starts_with(kind + '\n')) run_table(kind, std::string(input.substr(kind.size() + 1)));
    }
}

Seeds csv_seeds() {
    Seeds seeds{"skills\nsep=;\r\nname;range;power_percent;area.life_ms\r\n\"bolt\";4;130%;1 200\r\n",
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
    Seeds seeds;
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
