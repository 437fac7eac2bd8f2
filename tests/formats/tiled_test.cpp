#include "formats/maps/tiled_tiles.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::tiled_test {
namespace {

const std::string actors = "duration = '20s'\nnpc.1.attack_max = 5\nai.round.peace = 'patrol'\n"
                           "players.heroes.behavior = 'hunt'\nplayers.heroes.attack_max = 30\n";

// These two describe in text what the maps in tests/data/tiled hold, on tiles of 32 × 16 pixels.
const std::string drawn_cells = "type octile\nheight 4\nwidth 6\nmap\n..@...\n..@...\n......\n@.....\n";
const std::string drawn_objects =
    "scene.s = { map = 'a.map', safe = [[0, 0, 2, 1]] }\nplayers.heroes.at = [0, 1]\n"
    "spawn.den = { npc = 1, at = [4, 1], spread = 1, count = 2, respawn_ms = 1000 }\n"
    "spawn.guard = { npc = 1, at = [1, 2], ai = 'round', waypoints = [[1, 3], [5, 3], [3, 2]] }";

struct TiledFiles : Sandbox {
    TiledFiles() {
        copy_from("tests/data/tiled");
        write("a.map", drawn_cells);
        write("text.toml", actors + drawn_objects);
        write("tiled.toml", actors + "scene.s.map = 'edited.tmx'");
    }
    void edit(const std::string& file, const std::string& old, const std::string& fresh) const {
        write("edited.tmx", replaced(read(file), old, fresh));
    }
    [[nodiscard]] std::string error_after(const std::string& file, const std::string& old,
                                          const std::string& fresh) const {
        edit(file, old, fresh);
        return error_of({"run", "tiled.toml"});
    }
};

} // namespace

TEST_CASE("a Tiled map in any encoding gives the same run as the same world in text") {
    const TiledFiles files;
    const std::string expected = files.hash_of({"text.toml"});
    for (const std::string& map : Texts{"csv.tmx", "base64.tmx", "zlib.tmx", "gzip.tmx", "zstd.tmx", "xml.tmx",
                                        "csv.tmj", "base64.tmj", "zlib.tmj", "gzip.tmj", "zstd.tmj"}) {
        INFO(map);
        CHECK(files.hash_of({"tiled.toml", "--set", "scene.s.map=" + map}) == expected);
        CHECK(files.npcsim({"path", map, "--from", "1,0", "--to", "3,0"}).out ==
              files.npcsim({"path", "a.map", "--from", "1,0", "--to", "3,0"}).out);
    }
}

TEST_CASE("a recording of a Tiled world replays without its map") {
    const TiledFiles files;
    files.write("edited.tmx", files.read("zlib.tmx"));
    REQUIRE(files.npcsim({"run", "tiled.toml", "--record", "a.npcr"}).exit_code == 0);
    CHECK(files.npcsim({"replay", "a.npcr", "--current"}).exit_code == 0);
    std::filesystem::remove(files.path("edited.tmx"));
    CHECK(files.npcsim({"replay", "a.npcr"}).exit_code == 0);
}

TEST_CASE("Tiled objects may take their class from their layer and be walls") {
    const TiledFiles files;
    files.write("edited.tmx", R"(<map width="6" height="4" tilewidth="10" tileheight="10">
        <objectgroup name="Walls"><object id="1" x="20" y="0" width="10" height="20"/><object id="2" x="5" y="35"/></objectgroup>
        <objectgroup name="Safe zones"><object id="3" x="1" y="-2" width="18" height="13"/></objectgroup>
        <objectgroup name="Waypoints" offsetx="10">
          <object id="9" name="guard" x="25" y="25"/><object id="4" name="guard" x="5" y="35"/>
          <object id="5" x="45" y="35"><properties><property name="spawn" value="guard"/></properties></object>
        </objectgroup>
        <objectgroup name="art"><object id="6" class="tree" x="0" y="0"/></objectgroup></map>)");
    files.write("tiled.toml", actors +
                                  "scene.s.map = 'edited.tmx'\nplayers.heroes.at = [0, 1]\n"
                                  "spawn.den = { npc = 1, at = [4, 1], spread = 1, count = 2, respawn_ms = 1000 }\n"
                                  "spawn.guard = { npc = 1, at = [1, 2], ai = 'round' }");
    CHECK(files.hash_of({"tiled.toml"}) == files.hash_of({"text.toml"}));
    CHECK_SAYS(files.npcsim({"run", "tiled.toml"}).err, "skipping what is not ours: objects of class 'tree'");
}

TEST_CASE("a bad Tiled map gets an error with the place and the cause") {
    const TiledFiles files;
    CHECK_SAYS(files.error_after("csv.tmx", "orthogonal", "hexagonal"), "it is hexagonal");
    CHECK_SAYS(files.error_after("csv.tmx", "height=\"4\"", "height=\"5\""),
               "it has 24 tiles, but the map has 30 cells");
    CHECK_SAYS(files.error_after("csv.tmx", "height=\"4\"", "height=\"99999\""), "must be from 1 to 8192");
    for (const char* map : {"zlib.tmx", "gzip.tmx", "zstd.tmx"})
        CHECK_SAYS(files.error_after(map, "height=\"4\"", "height=\"3\""), "does not come to 72 bytes");
    CHECK_SAYS(files.error_after("csv.tmx", "</map>", ""), "not valid XML");
    CHECK_SAYS(files.error_after("csv.tmx", "\"count\"", "\"cuont\""),
               "edited.tmx, object 1: unknown property 'cuont'. Did you mean 'count'?");
    CHECK_SAYS(files.error_after("csv.tmx", "value=\"2\"", "value=\"many\""),
               "edited.tmx, object 1: spawn.den.count must be a whole number");
    CHECK_SAYS(files.error_after("csv.tmx", "value=\"3\"", "value=\"0\""),
               "object 3: these waypoints belong to nobody");
}

TEST_CASE("the bits that say how a tile is flipped do not make an empty tile a wall") {
    const Value data = std::string("0,2147483648,2147483649,268435456,1");
    std::vector<std::size_t> filled;
    each_tile({data, "csv", ""}, 5, [&](std::size_t index, std::uint32_t) { filled.push_back(index); });
    CHECK(filled == std::vector<std::size_t>{2, 4});
}

} // namespace npcsim::testing::tiled_test
