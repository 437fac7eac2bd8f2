#include "core/error.hpp"
#include "formats/maps/moving_ai.hpp"
#include "formats/maps/packed_map.hpp"
#include "formats/maps/tiled_objects.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/worlds.hpp"
#include "space/path_finder.hpp"

namespace npcsim::fuzz {
namespace {

void run_tiled(std::string_view input) {
    const TiledMap map(std::string(input), Origin::of("map.tmx"));
    const std::string scene = "field";
    const Row row;
    const Settings nothing_yet;
    const MapContext site{scene, row, nothing_yet, [](const Table&, const std::string&) { return false; }};
    Diagnostics diagnostics = Diagnostics::thorough();
    const Layer layer = layer_from_objects(map, site, diagnostics);
    exercise("scene.field.map = 'map'\nnpc = { 1 = {}, 2 = {} }", layer, {{"map", std::make_shared<Grid>(map.grid())}},
             diagnostics);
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

/// An input is a Tiled map, a packed map, or two parts: a Moving AI map and its queries.
void run_map(std::string_view input) {
    if (const std::vector<InputPart> parts = split_parts(input); !parts.empty())
        run_queries(parts.front().bytes, parts.back().bytes);
    else if (input.starts_with('<') || input.starts_with('{')) run_tiled(input);
    else map_label(unpack_map(input));
}

Seeds map_seeds() {
    Seeds seeds = contents_of(project_files("tests/data", {".tmx", ".tmj"}));
    for (const std::string& map : contents_of(project_files("scenarios", {".map"}))) {
        seeds.push_back(join_parts({{"map", map}, {"queries", "version 1\n0 a.map 9 9 2 2 7 5 6.2\n"}}));
        seeds.push_back(pack_map(parse_map(map, {})));
    }
    return seeds;
}

} // namespace

Target map_target() { return {"map", run_map, map_seeds}; }

} // namespace npcsim::fuzz
