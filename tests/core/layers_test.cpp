#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace npcsim::testing::layers_test {
namespace {

/// The output of the layer check on a tree that has a header in each of several folders, and `line` in `file`.
Output check_tree_with(const std::string& file, const std::string& line) {
    const Sandbox tree;
    for (const char* header : {"sim/core/ids.hpp", "sim/world/scene.hpp", "sim/study/study.hpp",
                               "sim/rules/hate/hate.hpp", "sim/rules/hate/state.hpp", "cli/terminal.hpp",
                               "cli/pages/page.hpp", "api/saved_world.hpp", "include/npcsim/npcsim.hpp"})
        tree.write(header, "#include <cstdint>\n");
    tree.write(file, line + "\n");
    return tree.run(
        {"cmake", "-DROOT=" + tree.path("sim").parent_path().string(), "-P", project_file("cmake/CheckLayers.cmake")});
}

bool is_allowed(const std::string& file, const std::string& header) {
    return check_tree_with(file, "#include " + header).exit_code == 0;
}

} // namespace

TEST_CASE("the layer check passes includes that point the right way") {
    CHECK(is_allowed("sim/world/a.cpp", R"("core/ids.hpp")"));
    CHECK(is_allowed("cli/commands/a.cpp", R"("study/study.hpp")"));
    CHECK(is_allowed("cli/commands/a.cpp", R"("terminal.hpp")"));
    CHECK(is_allowed("api/a.cpp", R"("world/scene.hpp")"));
    CHECK(is_allowed("sim/world/a.hpp", R"("rules/hate/state.hpp")"));
    CHECK(is_allowed("api/a.cpp", "<npcsim/npcsim.hpp>"));
}

TEST_CASE("the layer check fails an include that points the wrong way") {
    CHECK_FALSE(is_allowed("sim/core/a.cpp", R"("world/scene.hpp")"));
    CHECK_FALSE(is_allowed("sim/core/a.cpp", R"("../world/scene.hpp")"));
    CHECK_FALSE(is_allowed("sim/study/a.cpp", R"("terminal.hpp")"));
    CHECK_FALSE(is_allowed("sim/study/a.cpp", R"("pages/page.hpp")"));
    CHECK_FALSE(is_allowed("sim/study/a.cpp", R"("saved_world.hpp")"));
    CHECK_FALSE(is_allowed("sim/study/a.cpp", "<npcsim/npcsim.hpp>"));
    CHECK_FALSE(is_allowed("sim/world/a.hpp", R"("rules/hate/hate.hpp")"));
    CHECK_FALSE(is_allowed("sim/rules/skills/state.hpp", R"("world/scene.hpp")"));
    CHECK_FALSE(is_allowed("api/a.cpp", R"("terminal.hpp")"));
    CHECK_FALSE(is_allowed("cli/a.cpp", R"("saved_world.hpp")"));
    CHECK_FALSE(is_allowed("include/npcsim/a.hpp", R"("core/ids.hpp")"));
    CHECK_FALSE(is_allowed("include/npcsim/a.hpp", "<fmt/format.h>"));
}

TEST_CASE("the layer check keeps clocks and floats out of the simulation") {
    CHECK_FALSE(is_allowed("sim/world/a.cpp", "<chrono>"));
    CHECK(check_tree_with("sim/world/a.cpp", "double share = 0;").exit_code != 0);
    CHECK(is_allowed("sim/study/a.cpp", "<chrono>"));
}

} // namespace npcsim::testing::layers_test
