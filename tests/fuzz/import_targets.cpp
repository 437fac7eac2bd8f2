#include "fuzz/worlds.hpp"
#include "import/front_ends.hpp"
#include "import/mapping/world_files.hpp"
#include "support/sandbox.hpp"

namespace npcsim::fuzz {
namespace {

using Tree = std::map<std::string, std::string>;

Tree example_tree(const std::string& server) {
    const std::string folder = "examples/servers/" + server;
    Tree tree;
    for (const Path& file : project_files(folder, {".conf", ".txt", ".yml", ".mcache", ".dat"}))
        tree[file.lexically_relative(testing::project_file(folder)).generic_string()] = read_file(file);
    return tree;
}

/// An input's first line names a file of the example server, and the rest replaces that file.
void import_with(const std::string& server, Tree tree, std::string_view input) {
    const std::size_t line_end = input.find('\n');
    if (line_end == std::string_view::npos) return;
    tree[std::string(input.substr(0, line_end))] = input.substr(line_end + 1);
    importing::ServerFiles files(std::move(tree));
    Diagnostics diagnostics;
    importing::map_to_world(importing::read_server(server, files, {}, diagnostics), server, diagnostics);
}

Seeds seeds_of(const std::string& server) {
    Seeds seeds{
        "npc/pre-re/scripts_main.conf\n@include \"npc/a.conf\"\nnpc: npc/pre-re/mobs/fields.txt\n",
        "npc/mobs/a.txt\n/* a */ cave,2,2,4\tscript\tGuide\t1,{ mes \"}\"; }\ncave,3,3\tmonster\tA,5\t3001,1\n"};
    for (const auto& [name, bytes] : example_tree(server)) seeds.push_back((name + '\n').append(bytes));
    return seeds;
}

void run_hercules(std::string_view input) {
    static const Tree tree = example_tree("hercules");
    import_with("hercules", tree, input);
}

void run_rathena(std::string_view input) {
    static const Tree tree = example_tree("rathena");
    import_with("rathena", tree, input);
}

} // namespace

Target hercules_target() {
    return {"hercules", run_hercules, [] { return seeds_of("hercules"); }};
}
Target rathena_target() {
    return {"rathena", run_rathena, [] { return seeds_of("rathena"); }};
}

} // namespace npcsim::fuzz
