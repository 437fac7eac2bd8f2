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
        {"convert npcs.csv $OUT", "a.dict", {"npcs.csv"}},
        {"convert npc.dict $OUT", "a.csv", {"npc.dict"}},
        {"export den.toml --tuning tuning.toml -o $(dirname $OUT)", "npcs.csv", sources},
        {batch + "--resume results.json --csv $OUT", "a.csv", {"results.json"}},
        {batch + "--junit $OUT", "a.xml", sources},
        {"merge results.json --junit $OUT", "a.xml", {"results.json"}}};
    for (const std::string option : {"--record", "--events", "--csv", "--html"})
        all.push_back({"run den.toml --ticks 20 " + option + " $OUT", "a", sources});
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
        CHECK(status(project.path(output)).permissions() == std::filesystem::perms::owner_all);
    }
}

TEST_CASE("on a full disk every command fails and leaves earlier files whole") {
    // The message goes through a pipe, which the limit does not touch.
    Project().check_all_fail("(ulimit -f 0; {} 2>&1 >/dev/null) | cat >&2", 2, "cannot write it: File too large");
}

TEST_CASE("in an unwritable folder every command fails and leaves earlier files whole") {
    const std::string without_privileges =
        geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-all " : "";
    Project().check_all_fail("chmod a-w out replays; trap 'chmod u+w out replays' EXIT; " + without_privileges + "{}",
                             2, "Permission denied");
}

TEST_CASE("after Ctrl-C every command fails and leaves earlier files whole") {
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

} // namespace npcsim::testing::outputs_test
