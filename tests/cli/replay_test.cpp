#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::replay_test {
namespace {

struct CiExample : Sandbox {
    CiExample() { copy_from("examples/ci"); }
    [[nodiscard]] Output step() const { return run({"env", "NPCSIM=" + program(), "sh", "check-replays"}); }
    void weaken_the_bear() const {
        write("npcs.csv", replaced(read("npcs.csv"), "2,Bear,900,25,45", "2,Bear,900,25,35"));
    }
};

} // namespace

TEST_CASE("the CI example passes and then fails on a one-cell edit and names the setting") {
    const CiExample files;
    CHECK(files.step().exit_code == 0);
    CHECK_SAYS(files.read("replay.xml"), R"(tests="1" failures="0" errors="0")");
    files.weaken_the_bear();
    const Output failed = files.step();
    CHECK(failed.exit_code == 1);
    CHECK_SAYS(failed.out, "npc.2.attack_max  45        35     read in that tick");
    CHECK_SAYS(failed.out, "is hit by 200");
    CHECK_SAYS(files.read("replay.xml"), R"(<failure message="replays/den.npcr: differs from today's files at tick)");
    CHECK(files.npcsim({"replay", "replays"}).exit_code == 0); // the stored inputs still verify
}

TEST_CASE("an update records anew what differs and says what changed") {
    const CiExample files;
    const std::string before = files.read("replays/den.npcr");
    CHECK_SAYS(files.npcsim({"replay", "replays", "--update"}).out, "1 of 1 recording verified, 0 updated");
    CHECK(files.read("replays/den.npcr") == before);
    files.weaken_the_bear();
    const Output updated = files.npcsim({"replay", "replays", "--current", "--update"});
    CHECK(updated.exit_code == 0);
    CHECK_SAYS(updated.out, "npc.2.attack_max");
    CHECK_SAYS(updated.out, "damage_taken");
    CHECK(files.step().exit_code == 0);
    CHECK(files.npcsim({"inspect", "replays/den.npcr", "--json"}).json()["hash"].text() == files.hash_of({"den.toml"}));
}

TEST_CASE("inputs that no longer load are an error and leave the recording alone") {
    const CiExample files;
    const std::string before = files.read("replays/den.npcr");
    files.write("npcs.csv", "id,hp\n1,many\n");
    CHECK_SAYS(files.error_of({"replay", "replays", "--current", "--update", "--junit", "r.xml"}), "npcs.csv, line 2");
    CHECK_SAYS(files.read("r.xml"), R"(errors="1")");
    CHECK(files.read("replays/den.npcr") == before);
}

TEST_CASE("today's files are found from anywhere and include maps and scripts and binary files") {
    const Sandbox files;
    files.copy_from("scenarios");
    std::filesystem::create_directory(files.path("r"));
    files.npcsim({"run", "lich/lich.toml", "--record", "r/lich.npcr"});
    files.npcsim({"run", "town/town.toml", "--seed", "5", "--duration", "30s", "--record", "r/town.npcr"});
    files.npcsim(
        {"run", "--dict", "classic/npc.dict", "--pos", "classic/map1.pos", "--ticks", "20", "--record", "r/bare.npcr"});
    const Texts check{"env", "-C", "/", program(), "replay", files.path("r"), "--current"};
    CHECK_SAYS(files.run(check).out, "3 of 3 recordings verified");
    files.write("lich/lich.lua", replaced(files.read("lich/lich.lua"), "6000", "5000"));
    files.write("town/town.map", replaced(files.read("town/town.map"), "@.........WW", "@WWWWWWW..WW"));
    const Output failed = files.run(check);
    CHECK_SAYS(failed.out, "line 15: sim.timer(5000)");
    CHECK_SAYS(failed.out, "scene.town.map");
}

TEST_CASE("a folder's results are the same on any number of threads") {
    const Sandbox files;
    const auto output = [&](const char* threads) {
        return files.npcsim({"replay", project_file("replays"), "--threads", threads}).out;
    };
    CHECK(output("1") == output("4"));
}

TEST_CASE("a run that is killed or interrupted or out of space leaves a cut recording and loses no file") {
    const Sandbox files;
    files.copy_from("scenarios");
    const std::string start = R"("$0" run siege/siege.toml --duration 100h --record a.npcr --quiet)";
    const auto stop_by = [&](const std::string& signal, const std::string& file) {
        return "set -m; " + start + " & until [ $(cat " + file + " | wc -c) -gt 100000 ]; do sleep 0.01; done; kill -" +
               signal + " $!; wait $!";
    };
    const auto check_cut = [&](const std::string& file) {
        CHECK_SAYS(files.error_of({"replay", file}),
                   "the recording is cut: its run did not finish. It verifies up to tick");
        CHECK(files.npcsim({"inspect", file, "--tick", "200"}).exit_code == 0);
        std::filesystem::remove(files.path(file));
    };
    files.run({"bash", "-c", stop_by("KILL", "a.npcr"), program()});
    check_cut("a.npcr");

    files.write("a.npcr", "precious");
    const Output interrupted = files.run({"bash", "-c", stop_by("INT", "a.npcr.partial"), program()});
    CHECK(interrupted.exit_code == 130);
    CHECK_SAYS(interrupted.err, "interrupted");
    check_cut("a.npcr.partial");
    CHECK(files.read("a.npcr") == "precious");
    if (is_windows()) return; // wine itself fails under a limit on file sizes
    const Output full = files.run({"bash", "-c", "ulimit -f 100; " + start, program()});
    CHECK(full.exit_code == 2);
    CHECK_SAYS(full.err, "a.npcr: cannot write it");
    check_cut("a.npcr.partial");
    CHECK(files.read("a.npcr") == "precious");
}

} // namespace npcsim::testing::replay_test
