#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <sstream>

namespace npcsim::testing::path_test {

TEST_CASE("path says how far it is or that there is no way") {
    const Sandbox files;
    files.write("a.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n...@.\n...@.\n");
    CHECK(files.npcsim({"path", "a.map", "--from", "0,0", "--to", "2,1"}).out == "length 2.4142, in 2 steps\n");
    CHECK(files.npcsim({"path", "a.map", "--from", "0,0", "--to", "4,0"}).out.starts_with("unreachable"));
    CHECK(files.npcsim({"path", "a.map", "--from", "0,0", "--to", "0,2", "--json"}).out ==
          R"({"reachable":true,"length":2.0,"steps":2,"path":[[0,0],[0,1],[0,2]]})"
          "\n");
    CHECK_SAYS(files.error_of({"path", "a.map", "--from", "0,0", "--to", "5,0"}), "--to 5,0 is off the map");

    files.write("a.scen",
                "version 1\n0\tmy maps/a.map\t5\t3\t0\t0\t2\t2\t0\n0 a.map 5 3 0 0 3 0 0\n0 a.map 5 3 4 1 4 1 0\n");
    CHECK(files.npcsim({"path", "a.map", "--queries", "a.scen"}).out == "2.8284\nunreachable\n0.0000\n");
}

TEST_CASE("path matches every published length of the Moving AI benchmarks") {
    const Path folder = shared_file("data/movingai");
    NEEDS_SHARED(folder);
    std::size_t compared = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".map") continue;
        const std::string queries = entry.path().string() + ".scen";
        std::istringstream ours(Sandbox().npcsim({"path", entry.path(), "--queries", queries}).out);
        std::istringstream theirs(read_file(queries));
        for (std::string line; std::getline(theirs, line);) {
            if (line.starts_with("version") || line.size() < 9) continue;
            double length = -1;
            ours >> length;
            if (std::abs(length - std::stod(line.substr(line.find_last_of(" \t")))) > 0.01)
                FAIL(line << " gave " << length);
            ++compared;
        }
    }
    CHECK(compared > 5000);
}

} // namespace npcsim::testing::path_test
