#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace npcsim::testing::include_test {

TEST_CASE("included files count as part of the file that names them, whose own keys win") {
    const Sandbox files;
    files.write("one.toml", "scene.a.size = 9\nnpc.1 = { hp = 7, exp = 3 }\nspawn.a = { npc = 1, at = [1, 1] }");
    files.write("parts/types.toml", "include = 'tables.toml'\nnpc.1.hp = 5\nnpc.'*'.exp = 3");
    files.write("parts/tables.toml", "tables.spawns = 'spawns.csv'\nscene.a.size = 9");
    files.write("parts/spawns.csv", "id,npc,x,y\n4,1,1,1\n");
    files.write("split.toml", "include = ['parts/types.toml']\nnpc.1.hp = 7");
    CHECK(files.hash_of({"split.toml", "--record", "a.npcr"}) == files.hash_of({"one.toml", "--set", "spawn.a.id=4"}));
    std::filesystem::remove_all(files.path("parts"));
    CHECK(files.npcsim({"replay", "a.npcr"}).exit_code == 0);
}

TEST_CASE("a fault in an include names its own file and line") {
    const Sandbox files;
    files.write("a.toml", "\ninclude = ['b.toml']");
    CHECK_SAYS(files.error_of({"run", "a.toml"}), "a.toml, line 2: b.toml: cannot open it");
    files.write("b.toml", "scene.a.size = 9\nnpc.1.hp = 0");
    CHECK_SAYS(files.error_of({"run", "a.toml"}), "b.toml, line 2");
    files.write("b.toml", "include = ['a.toml']");
    CHECK_SAYS(files.error_of({"run", "a.toml"}), "Does a file include itself?");
}

} // namespace npcsim::testing::include_test
