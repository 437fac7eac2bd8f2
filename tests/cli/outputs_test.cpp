#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <unistd.h>

#include <map>

namespace npcsim::testing::outputs_test {
namespace {

struct Writer {
    std::string command; // it writes to $OUT
    std::string output;
    std::vector<std::string> inputs{};
};

const std::vector<std::string> sources{"den.toml", "npcs.csv"};
const std::string batch = "batch den.toml --runs 2 --ticks 20 ";
const std::string compare = "compare den.toml tuning.toml --runs 2 --ticks 20 ";
const std::string sweep = "sweep den.toml --vary npc.1.hp=10,20 --runs 2 --ticks 20 ";

/// Every option by which a command writes a file that the user names.
std::vector<Writer> writers() {
    std::vector<Writer> all{
        {"run --from replays/den.npcr --at 1s --ticks 40 --record $OUT", "a.npcr", {"replays/den.npcr"}},
        {"replay replays --junit $OUT", "a.xml", {"replays/den.npcr"}},
        {"replay replays --current --junit $OUT", "a.xml", sources},
        {"view replays/den.npcr --to 1s -o $OUT", "a.html", {"replays/den.npcr"}},
        {"shrink den.toml tuning.toml --ticks 2 -o $OUT", "a.toml", {"den.toml", "tuning.toml"}},
        {"tune den.toml --ticks 20 --vary npc.1.hp=10..20 --target duration_ms=1s -o $OUT", "a.toml", sources},
        {"tune den.toml --ticks 20 --vary npc.1.hp=10..20 --target duration_ms=1s -o /dev/null --csv $OUT", "a.csv",
         sources},
        {"tune den.toml --ticks 20 --each --vary npc.1.hp=10..20 --target spawns=5 -o $OUT", "a.toml", sources},
        {"tune den.toml --ticks 20 --each --vary npc.1.hp=10..20 --target spawns=5 -o /dev/null --html $OUT", "a.html",
         sources},
        {"weights den.toml --runs 2 --ticks 20 --metric kills --vary npc.1.hp+=1 --csv $OUT", "a.csv", sources},
        {"convert npcs.csv $OUT", "a.dict", {"npcs.csv"}},
        {"convert npc.dict $OUT", "a.csv", {"npc.dict"}},
        {"export den.toml --tuning tuning.toml -o $(dirname $OUT)", "npcs.csv", sources},
        {batch + "--resume results.json --csv $OUT", "a.csv", {"results.json"}},
        {batch + "--junit $OUT", "a.xml", sources},
        {"merge results.json --junit $OUT", "a.xml", {"results.json"}}};
    for (const std::string option : {"--record", "--events", "--csv", "--html"})
        all.push_back({"run den.toml --ticks 20 " + option + " $OUT", "a", sources});
    for (const std::string option : {"--markdown", "--junit", "--csv"})
        all.push_back({"gate den.toml --against " + project_file("examples/ci").string() + " --runs 2 --ticks 20 " +
                           option + " $OUT",
                       "a", sources});
    for (const std::string option : {"--results", "--csv", "--html"}) {
        all.push_back({batch + option + " $OUT", "a", sources});
        all.push_back({compare + option + " $OUT", "a", {"npcs.csv", "tuning.toml"}});
        all.push_back({sweep + option + " $OUT", "a", sources});
        all.push_back({"merge results.json " + option + " $OUT", "a", {"results.json"}});
    }
    return all;
}

/// These two commands choose the names of their files themselves.
const Writer init{"init out/new", "a"};
const Writer update{"replay replays --current --update", "a"};

struct Project : Sandbox {
    Project() {
        copy_from("examples/ci");
        const std::string den = read("den.toml");
        write("den.toml", den.substr(0, den.find("[expect]")));
        write("tuning.toml", "npc.1.hp = 77\n");
        REQUIRE(shell("$NPCSIM " + batch + "--results results.json && $NPCSIM convert npcs.csv npc.dict && " +
                      "$NPCSIM run den.toml --ticks 40 --set npc.1.hp=5 --record replays/den.npcr")
                    .exit_code == 0);
    }

    [[nodiscard]] Output shell(const std::string& line, const std::string& output = "") const {
        return run({"env", "NPCSIM=" + program(), "OUT=" + output, "bash", "-o", "pipefail", "-c", line});
    }

    [[nodiscard]] std::map<Path, std::string> contents() const {
        std::map<Path, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path(""))) {
            if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.'))
                files[entry.path()] = read_file(entry.path());
        }
        return files;
    }

    /// Runs the shell line `pattern`, with {} standing for the command, when the command's output already exists. No
    /// file that was there may change.
    [[nodiscard]] Output run_over_old_output(const Writer& writer, const std::string& pattern) const {
        write("out/" + writer.output, "precious");
        const std::map<Path, std::string> before = contents();
        Output outcome = shell(replaced(pattern, "{}", "$NPCSIM " + writer.command), "out/" + writer.output);
        for (const auto& [file, bytes] : before) {
            INFO(file);
            CHECK((read_file(file) == bytes));
        }
        // Only a cut recording and a study's finished runs are worth keeping.
        for (const auto& [file, bytes] : contents()) {
            if (before.contains(file)) continue;
            INFO(file);
            CHECK((bytes.starts_with("{\"npcsim_results\"") || writer.command.find("--record") != std::string::npos));
            std::filesystem::remove(file);
        }
        return outcome;
    }

    void check_all_fail(const std::string& pattern, int exit_code, const std::string& message) const {
        std::vector<Writer> all = writers();
        all.insert(all.end(), {init, update});
        write("npcs.csv", replaced(read("npcs.csv"), "Wolf", "Warg")); // so that there is something to update
        std::filesystem::remove(path("results.json"));
        REQUIRE(shell("$NPCSIM " + batch + "--results results.json").exit_code == 0);
        for (const Writer& writer : all) {
            INFO(writer.command);
            const Output outcome = run_over_old_output(writer, pattern);
            CHECK(outcome.exit_code == exit_code);
            CHECK_SAYS(outcome.err, message);
        }
    }
};

} // namespace

TEST_CASE("every command replaces the output that it is given and keeps its permissions") {
    const Project project;
    for (const Writer& writer : writers()) {
        INFO(writer.command);
        const std::string output = "out/" + writer.output;
        project.write(output, "old");
        permissions(project.path(output), std::filesystem::perms::owner_all);
        const Output outcome = project.shell("$NPCSIM " + writer.command, output);
        INFO(outcome.err);
        CHECK(outcome.exit_code == 0);
        CHECK(project.read(output) != "old");
        // On Windows a new file gets the permissions of its folder.
        if (!is_windows()) CHECK(status(project.path(output)).permissions() == std::filesystem::perms::owner_all);
    }
}

TEST_CASE("on a full disk every command fails and leaves earlier files whole") {
    NOT_ON_WINDOWS("wine itself fails under a limit on file sizes");
    // The message goes through a pipe, which the limit does not touch.
    Project().check_all_fail("(ulimit -f 0; {} 2>&1 >/dev/null) | cat >&2", 2, "cannot write it: File too large");
}

TEST_CASE("in an unwritable folder every command fails and leaves earlier files whole") {
    NOT_ON_WINDOWS("wine's server opens the files, with privileges of its own");
    const std::string without_privileges =
        geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-all " : "";
    Project().check_all_fail("chmod a-w out replays; trap 'chmod u+w out replays' EXIT; " + without_privileges + "{}",
                             2, "Permission denied");
}

TEST_CASE("after Ctrl-C every command fails and leaves earlier files whole") {
    NOT_ON_WINDOWS("Windows has no blocked signals");
    // The signal waits, blocked, until the program is ready for it.
    Project().check_all_fail("env --default-signal=INT --block-signal=INT bash -c 'kill -INT $$; exec \"$@\"' - {}",
                             130, "interrupted: ");
}

TEST_CASE("every command refuses an output that is an input even through a link") {
    const Project project;
    const std::map<Path, std::string> before = project.contents();
    for (const Writer& writer : writers()) {
        for (const std::string& input : writer.inputs) {
            for (const std::string link : {"ln", "ln -s"}) {
                INFO(writer.command << " onto " << link << ' ' << input);
                const Output outcome =
                    project.shell(fmt::format("mkdir out && trap 'rm -r out' EXIT && {} \"$PWD/{}\" $OUT && $NPCSIM {}",
                                              link, input, writer.command),
                                  "out/" + writer.output);
                CHECK(outcome.exit_code == 2);
                CHECK_SAYS(outcome.err, "it is also an input");
            }
        }
    }
    CHECK((project.contents() == before));
}

TEST_CASE("every command fails if standard output is a closed pipe or full or closed") {
    const Project project;
    std::map<std::string, Writer> one_of_each;
    const auto add = [&](const Writer& writer) {
        one_of_each[writer.command.substr(0, writer.command.find(' '))] = writer;
    };
    for (const Writer& writer : writers()) add(writer);
    for (const char* command :
         {"--help", "--version", "settings", "manual", "completions bash", "check den.toml",
          "diff replays/den.npcr replays/den.npcr", "inspect replays/den.npcr",
          "explain replays/den.npcr --id 1 --json", "path one.map --from 0,0 --to 0,0", "init $(mktemp -d -p .)"})
        add({command, ""});
    project.write("one.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
    REQUIRE(project.shell("mkdir out && mkfifo pipe").exit_code == 0);
    for (const auto& [name, writer] : one_of_each) {
        for (const char* sink : {"3<>pipe >pipe 3<&-", ">/dev/full", ">&-"}) {
            INFO(name << ' ' << sink);
            const Output outcome = project.shell("$NPCSIM " + writer.command + ' ' + sink, "out/" + writer.output);
            CHECK(outcome.exit_code == 2);
            CHECK_SAYS(outcome.err, "cannot write to standard output");
        }
    }
}

TEST_CASE("a name that npcsim chooses is never one that is taken") {
    const Project project;
    for (const char* name : {"tuned.toml", "shrunk.toml", "shrunk-2.b.toml"}) project.write(name, "precious");
    CHECK_SAYS(project.shell("$NPCSIM shrink den.toml tuning.toml --ticks 2").out, "npcsim run shrunk-3.toml");
    CHECK_SAYS(project.shell("$NPCSIM tune den.toml --ticks 20 --vary npc.1.hp=10..20 --target duration_ms=1s").out,
               "Wrote tuned-2.toml");
    for (const char* name : {"tuned.toml", "shrunk.toml", "shrunk-2.b.toml"}) CHECK(project.read(name) == "precious");
}

TEST_CASE("every output that is a descriptor is appended to and has the bytes of the file", "[long]") {
    const Project project;
    for (const Writer& writer : writers()) {
        // These need a folder or an extension.
        if (writer.command.starts_with("export") || writer.output == "a.dict") continue;
        INFO(writer.command);
        REQUIRE(project.shell("$NPCSIM " + writer.command, writer.output).exit_code == 0);
        const std::string expected = project.read(writer.output);
        std::filesystem::remove(project.path(writer.output));
        for (const auto& [name, redirection] :
             {std::pair{"-", ">>log"}, {"/dev/stdout", ">>log"}, {"/dev/fd/7", "7>>log"}}) {
            if (is_windows() && name != std::string("-")) continue;
            INFO(name);
            project.write("log", "earlier\n");
            CHECK(project.shell("$NPCSIM " + writer.command + ' ' + redirection, name).exit_code == 0);
            CHECK((project.read("log") == "earlier\n" + expected));
        }
    }
    CHECK_FALSE(exists(project.path("-")));
}

TEST_CASE("a descriptor is known under any name and keeps its place in the file") {
    NOT_ON_WINDOWS("Windows has no names for descriptors");
    const Project project;
    const std::string run = "$NPCSIM run den.toml --ticks 1 --quiet --csv ";
    for (const char* name : {"/dev/stderr", "/proc/self/fd/2", "link", "/dev/../dev/fd/2"}) {
        INFO(name);
        CHECK(project.shell("ln -sf /dev/stderr link; { echo first; " + run + "$OUT; echo last; } >log 2>&1", name)
                  .exit_code == 0);
        CHECK(project.read("log").starts_with("first\nmetric,value\n"));
        CHECK(project.read("log").ends_with("\nlast\n"));
    }
    CHECK_SAYS(project.shell(run + "/dev/fd/9").err, "/dev/fd/9: cannot write it");
    CHECK_SAYS(project.shell(run + "/dev/stdin <log").err, "/dev/stdin: cannot write it");
    CHECK_SAYS(project.shell(run + "- >>npcs.csv").err, "it is also an input");
}

TEST_CASE("standard output takes one output and the summary makes way") {
    const Project project;
    const Output piped = project.shell("$NPCSIM run den.toml --ticks 20 --record - | cat >a.npcr");
    CHECK_SAYS(piped.err, "Hash ");
    CHECK(project.npcsim({"replay", "a.npcr", "--current"}).exit_code == 0);
    CHECK_SAYS(project.error_of({"run", "den.toml", "--csv", "-", "--events", "-"}), "it is also another output");
    CHECK_SAYS(project.error_of({"run", "den.toml", "--csv", "-", "--json"}), "both go to standard output");
    CHECK(
        project.npcsim({"run", "den.toml", "--ticks", "1", "--csv", "/dev/null", "--events", "/dev/null"}).exit_code ==
        0);
    CHECK_SAYS(project.error_of({"export", "den.toml", "-o", "-"}), "Name a folder");
    CHECK_SAYS(project.error_of({"init", "-"}), "Name a folder");
    CHECK_SAYS(project.error_of({"convert", "npcs.csv", "-"}), "a .dict or a .pos");
}

TEST_CASE("links stay links and a file with a working name is left alone") {
    NOT_ON_WINDOWS("wine hides Linux's symbolic links");
    const Project project;
    const std::string run = "$NPCSIM run den.toml --ticks 1 ";
    CHECK(project.shell("ln -s target.csv dangling && " + run + "--csv dangling").exit_code == 0);
    CHECK(is_symlink(project.path("dangling")));
    CHECK(project.read("target.csv").starts_with("metric,value"));
    CHECK_SAYS(project.shell("ln -s new one && " + run + "--csv one --html new").err, "it is also another output");
    CHECK_SAYS(project.shell("ln -s loop loop && " + run + "--csv loop").err, "form a loop");

    for (const char* name : {"a", "a.partial"}) project.write(name, "precious");
    CHECK(project.shell("ln a other-name && " + run + "--record a").exit_code == 0);
    for (const char* name : {"other-name", "a.partial"}) CHECK(project.read(name) == "precious");
    project.write("b", "old");
    CHECK(project.shell(run + "--record b --csv b.partial --html c.partial --events c").exit_code == 0);
    CHECK(project.read("b").starts_with("NPCR"));
    CHECK(project.read("b.partial").starts_with("metric"));
    CHECK(project.read("c").starts_with("{"));
    CHECK(project.read("c.partial").starts_with("<!doctype"));
    CHECK(project.shell(run + "--csv $OUT", std::string(255, 'x')).exit_code == 0);
}

TEST_CASE("of two writers to one path the later wins with its whole file") {
    using enum OutputFile::IfCut;
    const Sandbox files;
    for (const bool exists_before : {false, true}) {
        for (const auto& [slow_kind, quick_kind] :
             {std::pair{keep, keep}, {keep, discard}, {discard, keep}, {discard, discard}}) {
            std::filesystem::remove(files.path("a"));
            if (exists_before) files.write("a", "old");
            OutputFile slow(files.path("a"), slow_kind);
            slow.write("slow ");
            slow.flush();
            OutputFile quick(files.path("a"), quick_kind);
            quick.write("quick");
            quick.commit();
            CHECK(files.read("a") == "quick");
            slow.write("and steady");
            slow.commit();
            CHECK(files.read("a") == "slow and steady");
        }
    }
    CHECK(std::distance(std::filesystem::directory_iterator(files.path("")), {}) == 1);
}

TEST_CASE("the files beside a shrunk scenario replace only those of an earlier shrink") {
    const Project project;
    const std::string shrink = "$NPCSIM shrink den.toml tuning.toml --ticks 2 -o ";
    project.write("mine.b.toml", "precious");
    CHECK_SAYS(project.shell(shrink + "mine.toml").out, "--tuning mine.b-2.toml");
    CHECK(project.read("mine.b.toml") == "precious");
    for (int time = 0; time < 2; ++time) CHECK_SAYS(project.shell(shrink + "again.toml").out, "--tuning again.b.toml");
}

TEST_CASE("an option is never taken for the value of another") {
    const Project project;
    const std::map<Path, std::string> before = project.contents();
    for (const char* command :
         {"run den.toml --html --json", "run den.toml --record --quiet", "run den.toml --csv -x",
          "run den.toml --set --json", "run den.toml --seed --json", "batch den.toml --results --",
          "view replays/den.npcr -o --quiet", "export den.toml -o --json", "inspect replays/den.npcr --scene --json"}) {
        const Output outcome = project.shell(std::string("$NPCSIM ") + command);
        CHECK(outcome.exit_code == 2);
        CHECK_SAYS(outcome.err, "needs a value");
    }
    CHECK_SAYS(project.error_of({"run", "den.toml", "--html=", "tuning.toml"}), "it is empty");
    CHECK((project.contents() == before));
    CHECK(project.npcsim({"run", "den.toml", "--ticks", "1", "--csv=--odd", "--events", "-1"}).exit_code == 0);
    CHECK((exists(project.path("--odd")) && exists(project.path("-1"))));
    CHECK(project.shell("$NPCSIM " + batch + "--resume --json").json()["runs"] == Value(2));
}

TEST_CASE("no job needs a descriptor for each file", "[long]") {
    NOT_ON_WINDOWS("wine itself needs more descriptors than the limit");
    const Sandbox files;
    std::string scenario = "duration = '50ms'\nnpc.1 = {}\nscene.s.size = 4\ntables.spawns = [";
    for (int i = 1; i <= 60; ++i) {
        files.write(fmt::format("{}.csv", i), fmt::format("id,npc,x,y\n{},1,1,1\n", i));
        scenario += fmt::format("'{}.csv',", i);
    }
    files.write("s.toml", scenario + ']');
    const Output outcome = files.run({"bash", "-ec", R"(
        mkdir r; "$0" run s.toml --record r/0.npcr --quiet
        for i in {1..60}; do cp r/0.npcr r/$i.npcr; "$0" batch s.toml --runs 1 --seed $i --results $i.json --quiet; done
        ulimit -n 24
        "$0" export s.toml -o out; "$0" replay r --current --threads 2; "$0" merge *.json)",
                                      program()});
    INFO(outcome.err);
    CHECK(outcome.exit_code == 0);
    for (const char* line : {"Wrote 60 files", "61 of 61 recordings verified", "60 runs"})
        CHECK_SAYS(outcome.out, line);

    files.write("out/1.csv", "old");
    std::filesystem::remove(files.path("out/60.csv"));
    make_folder(files.path("out/60.csv"));
    CHECK_SAYS(files.error_of({"export", "s.toml", "-o", "out"}), "60.csv: cannot write it");
    CHECK(files.read("out/1.csv") == "old");
}

} // namespace npcsim::testing::outputs_test
