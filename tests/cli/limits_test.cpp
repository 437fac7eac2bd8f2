#include "core/arithmetic.hpp"
#include "core/limits.hpp"
#include "replay/recording/chunk_file.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/zip.hpp"

namespace npcsim::testing::limits_test {
namespace {

const std::string small_world = "scene.field.size = 8\nnpc.1 = {}\nspawn.one = { npc = 1, at = [1, 1] }\n";

/// Repeats `pattern` for each number below `count`. {0} stands for the number, and {1} for the next.
std::string numbered(std::size_t count, std::string_view pattern) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
    return text;
}

std::string refusal_of(const Sandbox& box, const std::string& toml) {
    box.write("world.toml", toml);
    return box.error_of({"run", "world.toml"});
}

/// Writes a file of zeros that takes no room on the disk.
void write_sparse(const Sandbox& box, const std::string& name, std::size_t size) {
    box.write(name, "");
    std::filesystem::resize_file(box.path(name), size);
}

std::string largest_tiled_map(const std::string& layers) {
    return R"(<map width="8192" height="8192" tilewidth="1" tileheight="1">)" + layers + "</map>";
}

std::string workbook_with(const std::string& rows, const std::string& relations = "", const std::string& strings = "") {
    return zip_of({{"_rels/.rels", R"(<r><Relationship Type="/officeDocument" Target="book.xml"/></r>)"},
                   {"book.xml", R"(<b><sheets><sheet name="npcs" id="1"/></sheets></b>)"},
                   {"_rels/book.xml.rels", R"(<r><Relationship Id="1" Target="sheet.xml"/>)" + relations + "</r>"},
                   {"strings.xml", strings},
                   {"sheet.xml", "<w><sheetData>" + rows + "</sheetData></w>"}});
}

} // namespace

TEST_CASE("a file that is too large or has no end is refused") {
    const Sandbox box;
    write_sparse(box, "npcs.csv", max_file_bytes + 1);
    CHECK_SAYS(refusal_of(box, "tables.npcs = 'npcs.csv'"),
               "world.toml, line 1: npcs.csv: it is over the limit of 1024 MiB");
    write_sparse(box, "big.toml", max_toml_bytes + 1);
    CHECK_SAYS(box.error_of({"run", "big.toml"}), "big.toml: it is over the limit of 64 MiB");
    // The record count is refused before the file's size is, so the file is never read.
    box.write("map.pos", std::string("\x81\x96\x98\0", 4));
    std::filesystem::resize_file(box.path("map.pos"), max_file_bytes + 1);
    CHECK_SAYS(refusal_of(box, "scene.a = { size = 9, pos = 'map.pos' }"), "the record count, 10000001, is too large");
    write_sparse(box, "big.lua", max_script_bytes + 1);
    CHECK_SAYS(refusal_of(box, "npc.1.script = 'big.lua'"), "big.lua: it is over the limit of 1 MiB");
    if (is_windows()) return; // it has no such device
    CHECK_SAYS(box.error_of({"merge", "/dev/zero"}), "/dev/zero: it is over the limit of 96 MiB");
    CHECK_SAYS(box.error_of({"replay", "/dev/zero"}), "must be an ordinary file");
}

TEST_CASE("legal counts that add up to too large a world are refused") {
    const Sandbox box;
    CHECK_SAYS(refusal_of(box, small_world + numbered(2, "spawn.s{0} = {{ npc = 1, at = [1, 1], count = 5000000 }}\n")),
               "line 5: spawn.s1.count takes the world past its limit of 10000000 actors");
    CHECK_SAYS(refusal_of(box, numbered(max_scenes + 1, "scene.{0}.size = 1\n")),
               "line 10001: scene.10000 takes the world past its limit of 10000 scenes");
    CHECK_SAYS(refusal_of(box, "duration = '366d'\ntick_ms = 1\n" + small_world),
               "line 1: duration is over 4000000000 ticks");
    CHECK_SAYS(refusal_of(box, "duration = '367d'\n" + small_world), "duration must be at most 366d");
    CHECK_SAYS(refusal_of(box, small_world + numbered(max_factions - 1, "faction.f{0} = {{}}\n")), "over 64 factions");
    CHECK_SAYS(refusal_of(box, small_world + "ai.p70 = {}\n" + numbered(70, "ai.p{0}.base = 'p{1}'\n")),
               "over 64 rows");
}

TEST_CASE("the 65th of the largest maps is refused before any is built") {
    const Sandbox box;
    const std::string refusal = "line 65: scene.64 takes the world's maps past their limit of 4294967296 cells";
    CHECK_SAYS(refusal_of(box, numbered(65, "scene.{0}.size = 8192\n")), refusal);
    for (int i = 0; i < 65; ++i) {
        write_sparse(box, fmt::format("{}.map", i), std::size_t{8192} * 8193);
        box.write(fmt::format("{}.tmx", i), largest_tiled_map(R"(<objectgroup name="collision"/>)"));
    }
    CHECK_SAYS(refusal_of(box, numbered(65, "scene.{0}.map = '{0}.map'\n")), refusal);
    CHECK_SAYS(refusal_of(box, numbered(65, "scene.{0}.map = '{0}.tmx'\n")), refusal);
}

TEST_CASE("a Tiled map cannot ask for endless work") {
    const Sandbox box;
    const auto refusal_of_layers = [&](const std::string& layers) {
        box.write("map.tmx", largest_tiled_map(layers));
        return refusal_of(box, "scene.field.map = 'map.tmx'");
    };
    const std::string too_many = fmt::format("cover {} cells in all, over the limit", 17 * 8192 * 8192);
    CHECK_SAYS(refusal_of_layers(numbered(17, R"(<layer name="collision"/>)")), too_many);
    CHECK_SAYS(refusal_of_layers(R"(<objectgroup name="collision">)" +
                                 numbered(17, R"(<object width="8192" height="8192"/>)") + "</objectgroup>"),
               too_many);
    CHECK_SAYS(refusal_of_layers(numbered(29, "<group>") + numbered(29, "</group>")),
               "nested too deeply: the limit is 28");
    CHECK_SAYS(refusal_of_layers(R"(<objectgroup name="safe">)" +
                                 numbered(50, R"(<object width="8192" height="8192"><ellipse/></object>)") +
                                 "</objectgroup>"),
               "are over the limit. Split the map.");
    // Four bytes of zeros, deflated.
    CHECK_SAYS(refusal_of_layers(R"(<layer name="collision"><data encoding="base64" compression="zlib">)"
                                 "eJxjYGBgAAAABAAB</data></layer>"),
               "does not come to 268435456 bytes");
}

TEST_CASE("a table with too many lines or cells is refused") {
    const Sandbox box;
    const auto refusal_of_table = [&](const std::string& bytes) {
        box.write("table", bytes);
        return refusal_of(box, "tables.npcs = 'table'");
    };
    CHECK_SAYS(refusal_of_table("id,hp\n1" + std::string(max_table_columns, ',')),
               "table, line 2: the row is over the limit of 16384 cells");
    CHECK_SAYS(refusal_of_table("id" + std::string(max_table_lines + 1, '\n')), "over the limit of 10001000 lines");

    const std::string strings = R"(<Relationship Type="/sharedStrings" Target="strings.xml"/>)";
    const std::string long_text = "<s><si><t>" + std::string(100'000, 'x') + "</t></si></s>";
    CHECK_SAYS(
        refusal_of_table(workbook_with(numbered(1400, R"(<row><c t="s"><v>0</v></c></row>)"), strings, long_text)),
        "its cells come to over the limit of 128 MiB");
    CHECK_SAYS(refusal_of_table(workbook_with("", numbered(129, strings), "<s/>" + std::string(mebibyte, ' '))),
               "with its part strings.xml it unpacks to over the limit of 128 MiB");
}

TEST_CASE("a recording's stated sizes and ticks are checked before they are believed") {
    const Sandbox box;
    box.write("world.toml", small_world);
    REQUIRE(box.npcsim({"run", "world.toml", "--ticks", "1", "--record", "sound.npcr"}).exit_code == 0);
    const ChunkReader sound(box.path("sound.npcr"));
    const std::string head = sound.read(sound.chunks().front());
    const auto refusal_with = [&](const std::string& its_head, ChunkKind kind, const std::string& bytes) {
        ChunkWriter forged(box.path("forged.npcr"));
        forged.write(ChunkKind::head, {}, {}, {its_head});
        forged.write(kind, {}, {}, {bytes});
        forged.commit();
        return box.error_of({"replay", "forged.npcr"});
    };
    CHECK_SAYS(refusal_with(std::string(65, '['), ChunkKind::end, "{}"), "nested too deeply: the limit is 64 levels");
    CHECK_SAYS(refusal_with(replaced(head, R"("tick_ms":50)", R"("tick_ms":2147483648)"), ChunkKind::end, "{}"),
               "tick_ms is out of range");
    CHECK_SAYS(refusal_with(head, ChunkKind::map, std::string(8 + 8192 * 8192 / 8 + 1, '\0')),
               "takes the maps over the limit");
    // Before tick 1 there is no state to save.
    CHECK_SAYS(refusal_with(head, ChunkKind::snapshot, ""), "its tick does not follow");
}

TEST_CASE("a study that is too large is refused before it runs") {
    const Sandbox box;
    box.write("world.toml", "scene.field.size = 1024\nnpc.1 = {}\nspawn.one = { npc = 1, at = [1, 1] }");
    CHECK_SAYS(box.error_of({"sweep", "world.toml", "--vary", "npc.1.hp=1..101", "--vary", "npc.1.exp=1..100"}),
               "over 10000 points");
    CHECK_SAYS(box.error_of({"sweep", "world.toml", "--vary", "npc.1.hp=1..4097"}),
               "4097 variants of a world with 1048576 cells of open field");
    CHECK_SAYS(box.error_of({"batch", "world.toml", "--runs", "1000000001"}), "1000000000");
    const std::string last_seed = "9223372036854775807";
    CHECK_SAYS(box.error_of({"batch", "world.toml", "--seed", last_seed}), "the seeds would pass 2^63");
    CHECK_SAYS(
        box.error_of({"tune", "world.toml", "--seed", last_seed, "--vary", "npc.1.hp=1..9", "--target", "kills=1"}),
        "Lower --seed");
}

TEST_CASE("the page of limits states the header's numbers") {
    std::string page = read_file(project_file("docs/limits.md"));
    std::erase(page, ',');
    for (const Wide number : std::initializer_list<Wide>{max_actors,
                                                         max_scenes,
                                                         max_map_side,
                                                         max_world_cells,
                                                         max_radius,
                                                         max_factions,
                                                         max_chain,
                                                         max_ticks,
                                                         max_nesting,
                                                         max_record_bytes,
                                                         max_table_lines,
                                                         max_table_columns,
                                                         max_tiled_group_depth,
                                                         max_tiled_wall_cells,
                                                         max_tiled_object_steps,
                                                         max_tile_reach,
                                                         max_runs,
                                                         max_merged_runs,
                                                         max_shards,
                                                         max_sweep_points,
                                                         max_study_entries})
        CHECK_SAYS(page, fmt::format("| {} ", number));
    for (const std::size_t bytes :
         {max_file_bytes, max_stream_bytes, max_toml_bytes, max_script_bytes, max_workbook_bytes, max_chunk_bytes})
        CHECK_SAYS(page, fmt::format("| {} MiB", bytes / mebibyte));
}

} // namespace npcsim::testing::limits_test
