#include "formats/maps/tiled.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

#include <fmt/format.h>

namespace npcsim::testing::tiled_inheritance_test {
namespace {

std::string map_of(const std::string& contents, const std::string& attributes = "width='6' height='4'") {
    return "<map tilewidth='10' tileheight='10' " + attributes + ">" + contents + "</map>";
}

std::string properties(const std::vector<std::pair<std::string, std::string>>& all) {
    std::string xml;
    for (const auto& [name, value] : all) xml += fmt::format("<property name='{}' value='{}'/>", name, value);
    return "<properties>" + xml + "</properties>";
}

std::string tileset(const std::string& tiles, const std::string& attributes = "") {
    return "<tileset firstgid='1' tilewidth='10' tileheight='10' " + attributes + ">" + tiles + "</tileset>";
}

std::string layer_of(const std::string& name, const std::string& objects) {
    return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>";
}

struct Maps : Sandbox {
    /// Returns the map's rows with spaces between them, and `@` for a wall.
    [[nodiscard]] std::string walls(const std::string& map) const {
        write("m.tmx", map);
        Diagnostics diagnostics;
        const Grid grid = read_any_map(path("m.tmx"), diagnostics);
        std::string picture;
        for (int y = 0; y < grid.height(); ++y) {
            if (y > 0) picture += ' ';
            for (int x = 0; x < grid.width(); ++x) picture += grid.is_open(cell_at(x, y)) ? '.' : '@';
        }
        return picture;
    }
    Output run_map(const std::string& map, const std::string& options = "", const std::string& more = "") const {
        write("m.tmx", map);
        write("s.toml",
              "duration = '1s'\nnpc = { 1 = {}, 2 = {} }\n" + more + "\n[scene.s.map]\nfile = 'm.tmx'\n" + options);
        return npcsim({"run", "s.toml", "--record", "a.npcr"});
    }
    /// Checks that the map that ran last gave these settings, and no others.
    void check_gave(const std::string& settings) const {
        write("b.toml",
              "duration = '1s'\nnpc = { 1 = {}, 2 = {} }\nscene.s.map = { file = 'm.tmx', objects = false }\n" +
                  settings);
        REQUIRE(npcsim({"run", "b.toml", "--record", "b.npcr"}).exit_code == 0);
        CHECK(npcsim({"diff", "a.npcr", "b.npcr", "--json"}).json()["settings"].to_toml() == "[]");
    }
};

} // namespace

TEST_CASE("an object inherits from its template and its tile and its class in that order") {
    const Maps files;
    files.write("art/marks.tsx", tileset("<tile id='1' type='spawn'>" +
                                         properties({{"count", "6"}, {"npc", "2"}, {"ai", "brave"}}) + "</tile>"));
    files.write("kinds/den.tx", "<template><tileset firstgid='5' source='../art/marks.tsx'/><object name='den' gid='6' "
                                "width='10' height='10'>" +
                                    properties({{"count", "3"}, {"npc", "1"}}) + "</object></template>");
    files.write("zone.tj", R"({"object": {"type": "safe", "width": 20, "height": 10}})");
    files.write("p.tiled-project",
                R"({"propertyTypes": [{"name": "spawn", "members": [{"name": "respawn_ms", "value": 5000},
                                      {"name": "count", "value": 9}]}]})");
    const Output outcome = files.run_map(
        map_of(R"(<tileset firstgid='1' source='art\marks.tsx'/>)" +
               layer_of("things", "<object id='1' name='lair' gid='2147483650' x='10' y='20'/>"
                                  "<object id='2' template='kinds/den.tx' x='30' y='40'>" +
                                      properties({{"count", "2"}}) +
                                      "</object><object id='3' template='zone.tj' x='40' y='0' height='20'/>")),
        "project = 'p.tiled-project'");
    CHECK_SAYS(outcome.err, "so it has no walls");
    files.check_gave("spawn.lair = { npc = 2, scene = 's', at = [1, 1], count = 6, ai = 'brave', respawn_ms = 5000 }\n"
                     "spawn.den = { npc = 1, scene = 's', at = [3, 3], count = 2, ai = 'brave', respawn_ms = 5000 }\n"
                     "scene.s.safe = [[4, 0, 2, 2]]");
    CHECK_SAYS(files.error_of({"run", "s.toml", "--csv", "zone.tj"}), "it is also an input");
}

TEST_CASE("a tileset or a template that is missing is never passed over in silence") {
    const Maps files;
    const Output outcome = files.run_map(map_of("<tileset firstgid='1' source='gone.tsx'/>"));
    CHECK(outcome.exit_code == 0);
    CHECK_SAYS(outcome.err, "gone.tsx: cannot open it");
    CHECK_SAYS(files.run_map(map_of(layer_of("spawns", "<object id='4' template='gone.tx'/>"))).err,
               "object 4 needs its template, gone.tx");
}

TEST_CASE("tiles that are marked as colliding block on any layer") {
    const Maps files;
    const std::string tiles = tileset(
        "<tile id='1'>" + properties({{"Collides", "true"}}) +
        "</tile><tile id='2' class='wall'/>"
        "<tile id='3'><objectgroup><object x='0' y='8' width='3' height='2'/></objectgroup></tile><tile id='4'>" +
        properties({{"walkable", "false"}}) + "</tile><tile id='5'>" + properties({{"collides", "false"}}) + "</tile>");
    const auto row = [&](const std::string& name, const std::string& more = "") {
        return files.walls(
            map_of(tiles + "<layer name='" + name + "'>" + more + "<data encoding='csv'>1,2,3,4,5,6</data></layer>",
                   "width='6' height='1'"));
    };
    CHECK(row("ground") == ".@@@@.");
    CHECK(row("collision") == "@@@@@.");
    CHECK(row("roof", properties({{"collision", "false"}})) == "......");
    CHECK(
        files.walls(
            R"({"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "data": [3, 4]}],
                         "tilesets": [{"firstgid": 3, "tileproperties": {"1": {"solid": true}}}]})") == ".@");
}

TEST_CASE("a large tile blocks the cells of its collision shapes however it is flipped") {
    const Maps files;
    const auto tree = [&](const std::string& gid) {
        return files.walls(
            map_of("<tileset firstgid='1' tilewidth='30' tileheight='20'><tile id='0'><objectgroup><object x='0' y='0' "
                   "width='10' height='10'/></objectgroup></tile></tileset><layer><data encoding='csv'>0,0,0,0,0,0," +
                       gid + ",0,0</data></layer>",
                   "width='3' height='3'"));
    };
    CHECK(tree("1") == "... @.. ...");
    CHECK(tree("2147483649") == "... ..@ ...");
    CHECK(tree("1073741825") == "... ... @..");
    CHECK(tree("536870913") == "@.. ... ...");
}

TEST_CASE("a tile object has its real size and its tileset's alignment") {
    const Maps files;
    const auto wall = [&](const std::string& alignment) {
        return files.walls(map_of(tileset("", "objectalignment='" + alignment + "'") +
                                      layer_of("collision", "<object gid='1' x='20' y='20' width='20' height='20'/>"),
                                  "width='4' height='4'"));
    };
    CHECK(wall("unspecified") == "..@@ ..@@ .... ....");
    CHECK(wall("topleft") == ".... .... ..@@ ..@@");
    CHECK(wall("center") == ".... .@@. .@@. ....");
    CHECK(wall("bottom") == ".@@. .@@. .... ....");
    CHECK(wall("right") == ".... @@.. @@.. ....");
    files.run_map(map_of(tileset("<tile id='0' type='wolf'>" + properties({{"npc", "1"}}) + "</tile>") +
                         layer_of("spawns", "<object id='1' name='a' gid='1' x='0' y='30' width='30' height='30'/>")));
    files.check_gave("spawn.a = { npc = 1, scene = 's', at = [1, 1], spread = 1 }");
}

TEST_CASE("a wall of any shape blocks the cells whose centres it covers") {
    const Maps files;
    const auto wall = [&](const std::string& object) { return files.walls(map_of(layer_of("walls", object))); };
    CHECK(wall("<object width='60' height='40'><ellipse/></object>") == ".@@@@. @@@@@@ @@@@@@ .@@@@.");
    CHECK(wall("<object width='40' height='40'><capsule/></object>") == ".@@... @@@@.. @@@@.. .@@...");
    CHECK(wall("<object><polygon points='0,0 41,0 0,41'/></object>") == "@@@@.. @@@... @@.... @.....");
    CHECK(wall("<object x='5' y='5'><polyline points='0,0 20,0 20,30'/></object>") == "@@@... ..@... ..@... ..@...");
    CHECK(wall("<object x='30' width='30' height='10' rotation='90'/>") == "..@... ..@... ..@... ......");
    // A thin fence along the diagonal passes no cell's centre.
    CHECK(wall("<object x='4' width='50' height='1' rotation='45'/>") == "@@.... .@@... ..@@.. ...@..");
}

TEST_CASE("lists and capsules give the same settings in XML and in JSON") {
    const Maps files;
    const std::string expected =
        "players.p = { scene = 's', at = [2, 1], spread = [1, 1], prey = [2, 1], waypoints = [[5, 3], [0, 0]] }";
    const std::string xml =
        map_of(layer_of("players", "<object id='1' name='p' width='50' height='30'><capsule/><properties><property "
                                   "name='prey' type='list'><item type='int' "
                                   "value='2'/><item type='int' value='1'/></property><property name='waypoints' "
                                   "type='list'><item type='object' value='3'/>"
                                   "<item type='object' value='2'/></property></properties></object><object id='2' "
                                   "class='route'/><object id='3' class='route' x='55' y='35'/>"));
    // The corners of a capsule of 5 × 3 cells hold their cells' centres, so make it narrower.
    CHECK_SAYS(files.run_map(replaced(xml, "width='50'", "x='3' width='44'")).err,
               "gives the 3 × 3 cells in its middle");
    files.check_gave(expected);
    files.run_map(
        R"({"width": 6, "height": 4, "tilewidth": 10, "tileheight": 10, "layers": [{"name": "players", "objects": [
        {"id": 1, "name": "p", "x": 3, "width": 44, "height": 30, "capsule": true, "properties": [
          {"name": "prey", "type": "list", "value": [{"type": "int", "value": 2}, {"type": "int", "value": 1}]},
          {"name": "waypoints", "type": "list", "value": [{"type": "object", "value": 3}, {"type": "object", "value": 2}]}]},
        {"id": 2, "type": "route"}, {"id": 3, "type": "route", "x": 55, "y": 35}]}]})");
    files.check_gave(expected);
    files.run_map(map_of(layer_of("safe", "<object width='40' height='40'><capsule/></object>")));
    files.check_gave("scene.s.safe = [[1, 0, 2, 1], [0, 1, 4, 2], [1, 3, 2, 1]]");
}

TEST_CASE("an infinite map grows to hold what is drawn on it") {
    const Maps files;
    const std::string map = map_of(
        "<layer name='walls'><data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>"
        "<chunk x='2' y='0' width='2' height='2'>1,0,0,0</chunk></data></layer>" +
            layer_of("spawns", "<object id='1' name='a' x='5' y='5'>" + properties({{"npc", "1"}}) + "</object>"),
        "width='2' height='2' infinite='1'");
    CHECK(files.walls(map) == "@... ...@ ....");
    CHECK_SAYS(files.run_map(map).err, "Tiled's (0, 0) is (1, 1) here");
    files.check_gave("spawn.a = { npc = 1, scene = 's', at = [1, 1] }");
    CHECK(
        files.walls(
            R"({"infinite": true, "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer",
        "name": "walls", "encoding": "base64", "chunks": [{"x": 2, "y": 0, "width": 1, "height": 1, "data": "AQAAAA=="}]}]})") ==
        "..@");
    CHECK_SAYS(files.run_map(replaced(map, "x='2'", "x='9000'")).err, "reaches from (-1, -1) to (9000, 1)");
}

TEST_CASE("a map's options give a studio's own names their meaning") {
    const Maps files;
    const std::string map = map_of(
        layer_of("Objects",
                 "<object id='1' name='den' type='spawn' x='10' y='10'>" +
                     properties({{"monster_id", "1"}, {"max_beings", "4"}, {"respawn_ms", "-1"}, {"mount", "x"}}) +
                     "</object><object id='2' name='2' type='Mob'/><object id='3' type='warp'/>") +
        layer_of("Water", "<object x='55' y='35'/>"));
    CHECK_SAYS(files.run_map(map).err, "Did you mean 'count'? If not, list it under ignore.");
    CHECK_SAYS(files.run_map(map, "ignore = ['mount']\nblank = [-1]").err, "columns");
    CHECK(files.run_map(map, "objects = false").exit_code == 0);
    CHECK_SAYS(files.run_map(map, "colums = {}").err, "Did you mean 'columns'?");
    const std::string options =
        "ignore = ['mount', 'warp']\nblank = [-1]\ncolumns = { monster_id = 'npc', max_beings = 'count' }\n";
    CHECK_SAYS(files.run_map(map, options).err, "objects of class 'Mob'");
    files.check_gave("spawn.den = { npc = 1, scene = 's', at = [1, 1], count = 4 }");
    const Output mapped =
        files.run_map(replaced(map, "type='spawn'", "type='warp'"),
                      "ignore = ['warp']\ncolumns.name = 'npc'\nclasses = { mob = 'spawn', Water = 'walls' }",
                      "players.p.at = [5, 3]");
    CHECK_SAYS(mapped.err, "players.p is on a blocked cell");
    CHECK_SAYS(files.npcsim({"check", "s.toml"}).err, "npc.1 is unused");
    CHECK_SAYS(files.npcsim({"check", "s.toml"}).out, "2 actors");
}

} // namespace npcsim::testing::tiled_inheritance_test
