#include "core/error.hpp"
#include "formats/io/toml.hpp"
#include "formats/maps/moving_ai.hpp"
#include "formats/maps/packed_map.hpp"
#include "formats/maps/tiled_objects.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/worlds.hpp"
#include "space/path_finder.hpp"

namespace npcsim::fuzz {
namespace {

/// `others` are the tilesets and templates, each labelled with its file name.
void run_tiled(std::string_view input, const std::vector<InputPart>& others = {}) {
    const auto read = [&](const Path& path) {
        for (const InputPart& part : others) {
            if (part.label == path.string()) return part.bytes;
        }
        throw InputError("there is no such file");
    };
    Diagnostics diagnostics = Diagnostics::thorough();
    const Origin origin = Origin::of("map.tmx");
    const MapOptions options(parse_toml("columns.monster = 'npc'\nclasses.water = 'walls'\nblank = [-1]", origin),
                             origin);
    const TiledMap map(std::string(input), origin, options, {}, read, diagnostics);
    const std::string scene = "field";
    const Row row;
    const Settings nothing_yet;
    const MapContext site{scene, row, nothing_yet, [](const Table&, const std::string&) { return false; }};
    const Layer layer = layer_from_objects(map, site, diagnostics);
    exercise("scene.field.map = 'map'\nnpc = { 1 = {}, 2 = {} }", layer,
             {{"map", std::make_shared<Grid>(map.grid(diagnostics))}}, diagnostics);
}

void run_queries(const std::string& map, const std::string& queries) {
    const Grid grid = parse_map(map, {});
    ensure(pack_map(unpack_map(pack_map(grid))) == pack_map(grid), "a map comes back from its packed form");
    PathFinder finder;
    std::vector<Cell> path;
    for (const auto& [from, to] : parse_queries(queries, grid, {})) {
        if (grid.is_open(from) && grid.is_open(to))
            ensure(finder.find(grid, from, to, path) == grid.connected(from, to), "cells that connect have a path");
    }
}

/// An input is a Tiled map, a packed map, or parts: a Moving AI map and its queries, or a Tiled map and the files that
/// it names.
void run_map(std::string_view input) {
    const std::vector<InputPart> parts = split_parts(input);
    if (!parts.empty() && parts.front().label == "map.tmx") run_tiled(parts.front().bytes, parts);
    else if (!parts.empty()) run_queries(parts.front().bytes, parts.back().bytes);
    else if (input.starts_with('<') || input.starts_with('{')) run_tiled(input);
    else map_label(unpack_map(input));
}

Seeds map_seeds() {
    Seeds seeds = contents_of(project_files("tests/data", {".tmx", ".tmj"}));
    for (const std::string& map : contents_of(project_files("scenarios", {".map"}))) {
        seeds.push_back(join_parts({{"map", map}, {"queries", "version 1\n0 a.map 9 9 2 2 7 5 6.2\n"}}));
        seeds.push_back(pack_map(parse_map(map, {})));
    }
    seeds.push_back(join_parts(
        {{"map.tmx",
          R"(<map width="6" height="4" tilewidth="10" tileheight="10" infinite="1"><tileset firstgid="1" source="a.tsx"/>)"
          R"(<layer offsetx="10"><data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,0,0,2147483650</chunk></data></layer>)"
          R"(<objectgroup name="water"><object x="30" width="20" height="9" rotation="30"><capsule/></object>)"
          R"(<object gid="2" y="40" width="9" height="30"/></objectgroup><objectgroup><object id="3" template="a.tx" x="20" y="30"/>)"
          R"(<object id="4" class="players" width="40" height="30"><ellipse/><properties><property name="prey" type="list">)"
          R"(<item type="int" value="1"/></property></properties></object></objectgroup></map>)"},
         {"a.tsx",
          R"(<tileset tilewidth="20" tileheight="30" objectalignment="top"><tileoffset x="1" y="2"/><tile id="0" type="spawn">)"
          R"(<properties><property name="monster" value="1"/></properties></tile><tile id="1"><objectgroup><object>)"
          R"(<polygon points="0,0 19,0 0,25"/></object></objectgroup></tile></tileset>)"},
         {"a.tx", R"({"tileset": {"firstgid": 1, "source": "a.tsx"}, "object": {"gid": 1, "name": "den"}})"}}));
    return seeds;
}

} // namespace

Target map_target() { return {"map", run_map, map_seeds}; }

} // namespace npcsim::fuzz
