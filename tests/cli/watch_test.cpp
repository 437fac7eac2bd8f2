#include "formats/io/json.hpp"
#include "formats/output/printable.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace npcsim::testing::watch_test {
namespace {

struct Project : Sandbox {
    Project() {
        write("s.toml", "include = 'more.toml'\ntables.npcs = 'npcs.csv'\nscene.s.map = 'a.map'\n"
                        "spawn.a = { npc = 1, at = [1, 1] }\nnpc.1.script = 'a.lua'\n");
        write("more.toml", "duration = '1s'\n");
        write("npcs.csv", "id,hp\n1,100\n");
        write("a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
        write("a.lua", "function on_init(self) sim.set('x', 1) end\n");
        write("t.toml", "npc.1.exp = 1\n");
        // Under wine, tests/windows/stand_in.cpp does the same.
        write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >>opened\n");
        permissions(path("bin/xdg-open"), std::filesystem::perms::owner_all);
    }

    /// Starts `npcsim ARGUMENTS --watch`, runs `steps` once it has `begun`, and presses Ctrl-C. In the steps, `next`
    /// waits for the end of one more run.
    [[nodiscard]] Output watch(const std::string& arguments, const std::string& steps,
                               const std::string& begun = "next") const {
        const Output outcome = script(fmt::format(R"sh(
            next() {{ runs=$((runs + 1)); await '(( $(grep -c "^watch: waiting" log) >= runs ))'; }}
            PATH=$PWD/bin:$PATH; : >log
            env --default-signal npcsim {} --watch 2>log & {}; {}; kill -INT $!; wait $!)sh",
                                                  arguments, begun, steps));
        INFO(outcome.err << read("log"));
        REQUIRE(outcome.exit_code == 130);
        return {outcome.exit_code, outcome.out, read("log")};
    }

    [[nodiscard]] Output open(const std::string& arguments) const {
        return script("PATH=$PWD/bin:$PATH; rm -f opened; npcsim " + arguments +
                      " --open; code=$?; await '[ -s opened ]'; exit $code");
    }
    [[nodiscard]] Path opened() const { return replaced(read("opened"), "\n", ""); }
};

} // namespace

TEST_CASE("a watched run follows every kind of input and ends on Ctrl-C") {
    const Project files;
    const Output watched = files.watch("run s.toml --tuning t.toml --json --csv m.csv", R"sh(
        sed -i s/100/200/ npcs.csv; next
        echo "duration = '2s'" >more.toml; next
        echo 'seed = 5' >>s.toml; next
        sed -i '5s/^./@/' a.map; next
        sed -i s/1/2/ a.lua; next
        echo 'npc.1.hp = 300' >t.toml; next)sh");
    const std::vector<std::string_view> runs = split_lines(watched.out);
    REQUIRE(runs.size() == 7);
    CHECK(parse_json(runs[1])["ticks"] == Value(20));
    CHECK(parse_json(runs[2])["ticks"] == Value(40));
    CHECK(parse_json(runs[6]) == files.npcsim({"run", "s.toml", "--tuning", "t.toml", "--json"}).json());
    for (const std::string file : {"npcs.csv", "more.toml", "s.toml", "a.map", "a.lua", "t.toml"})
        CHECK_SAYS(watched.err, "watch: " + file + " changed. Running again.");
    CHECK(watched.err.ends_with("watch: waiting for a save (6 files). Ctrl-C stops.\n"));
}

TEST_CASE("a watched study takes a save by renaming for one save and outlives bad ones") {
    for (const std::string study : {"batch s.toml --tuning t.toml", "compare s.toml t.toml"}) {
        const Project files;
        const Output watched = files.watch(study + " --runs 2 --json", R"sh(
            sed s/100/200/ npcs.csv >4F1A; mv npcs.csv 77B0.tmp; mv 4F1A npcs.csv; rm 77B0.tmp; next
            echo 'npc.1.hp = ' >t.toml; next
            echo "tables.spawns = 'later.csv'" >t.toml; next
            printf 'id,npc,x,y\n50,1,0,0\n' >later.csv; next)sh");
        const std::vector<std::string_view> runs = split_lines(watched.out);
        REQUIRE(runs.size() == 3);
        CHECK(std::string(runs[2]) + '\n' == files.script("npcsim " + study + " --runs 2 --json").out);
        CHECK_SAYS(watched.err, "error: t.toml, line 1");
        CHECK_SAYS(watched.err, "later.csv: cannot open it");
        CHECK(watched.err.find("npcs.csv: cannot") == std::string::npos);
    }
}

TEST_CASE("a save cuts a long watched study short and leaves no file") {
    const Project files;
    files.write("more.toml", "duration = '1000h'\nnpc.1.wander_radius = 1\nspawn.b = { npc = 1, at = [0, 0] }\n");
    const Output watched = files.watch("batch s.toml --runs 1000 --json", "echo \"duration = '1s'\" >more.toml; next",
                                       "await '(( $(cut -d\" \" -f14 /proc/$!/stat) > 30 ))'");
    CHECK(watched.json()["runs"] == Value(1000));
    CHECK(files.script("ls | grep npcsim-").out.empty());
}

TEST_CASE("a watch that no save could mend is refused") {
    const Project files;
    CHECK_SAYS(files.error_of({"run", "typo.toml", "--watch"}), "typo.toml: cannot open it");
    CHECK_SAYS(files.error_of({"run", "--watch"}), "give a scenario");
    CHECK_SAYS(files.error_of({"batch", "s.toml", "--watch", "--resume"}), "Leave one out");
    CHECK_SAYS(files.error_of({"run", "s.toml", "--open", "--html", "-"}), "ends in .html");
}

TEST_CASE("the option --open shows the named page or else a temporary one") {
    const Project files;
    CHECK(files.open("batch s.toml --runs 2 --html '战 报.html'").exit_code == 0);
    CHECK(equivalent(files.opened(), files.path("战 报.html")));

    CHECK(files.open("run s.toml --record a.npcr --set 'expect.kills.min=1'").exit_code == 1);
    CHECK_SAYS(read_file(files.opened()), "startPage(showReport)");
    std::filesystem::remove(files.opened());
    std::filesystem::remove(files.opened().parent_path());

    CHECK(files.open("view a.npcr -o v.html").exit_code == 0);
    CHECK(equivalent(files.opened(), files.path("v.html")));
}

TEST_CASE("without a browser --open warns and names the page") {
    NOT_ON_WINDOWS("Windows always has a browser");
    const Project files;
    files.write("bin/xdg-open", "#!/bin/sh\nexit 3\n");
    for (const char* folder : {"bin", "nowhere"}) {
        const Output outcome = files.run(
            {"env", "PATH=" + files.path(folder).string(), program(), "run", "s.toml", "--html", "r.html", "--open"});
        CHECK(outcome.exit_code == 0);
        CHECK_SAYS(outcome.err, "Open r.html yourself");
    }
}

TEST_CASE("a watch opens one page and leaves the named report as it would be without") {
    const Project files;
    static_cast<void>(files.watch("run s.toml --html r.html --open", R"sh(
        await '[ -s opened ]'; sed -i s/100/200/ npcs.csv; next; cp "$(cat opened)" live.html)sh"));
    CHECK(split_lines(files.read("opened")).size() == 1);
    CHECK_SAYS(files.read("live.html"), "followWatch(2)");
    CHECK_FALSE(exists(files.opened().parent_path()));
    CHECK((files.npcsim({"run", "s.toml", "--html", "-"}).out == files.read("r.html")));
}

} // namespace npcsim::testing::watch_test
