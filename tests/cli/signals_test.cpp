#include "engine/world.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::signals_test {
namespace {

struct Jobs : Sandbox {
    Jobs() { copy_from("scenarios"); }

    /// Starts `npcsim ARGUMENTS`, and runs the shell's `then` once `ready` succeeds. $! is the program's process.
    [[nodiscard]] Output interrupt(const std::string& arguments, const std::string& ready, const std::string& then,
                                   const std::string& signal_handling = "--default-signal") const {
        const std::string script =
            fmt::format(R"(env {} "$0" {} & for i in {{1..3000}}; do {} && break; sleep 0.01; done; {}; wait $!)",
                        signal_handling, arguments, ready, then);
        return run({"bash", "-c", script, program()});
    }
};

const std::string has_worked = "(( $(cut -d' ' -f14 /proc/$!/stat) > 50 ))";
const std::string long_run = "run siege/siege.toml --duration 1000h --quiet ";

} // namespace

TEST_CASE("every signal that ends a process is handled as Ctrl-C is") {
    const Jobs files;
    for (const std::string signal :
         {"INT", "TERM", "HUP", "QUIT", "USR1", "USR2", "ALRM", "VTALRM", "PROF", "XCPU", "IO", "PWR", "RTMIN"}) {
        if (is_windows() && signal != "INT") continue;
        INFO(signal);
        files.write("m.csv", "precious");
        std::filesystem::remove(files.path("a.npcr"));
        // A terminal that closes, and `timeout`, send their signal twice.
        const Output stopped = files.interrupt(long_run + "--record a.npcr --csv m.csv --events e.jsonl",
                                               "[ -s a.npcr ]", fmt::format("kill -{0} $!; kill -{0} $!", signal));
        CHECK(stopped.exit_code == 130);
        for (const char* line : {"a.npcr was written only in part", "m.csv was not written", "e.jsonl was not written"})
            CHECK_SAYS(stopped.err, line);
        CHECK(files.read("m.csv") == "precious");
        CHECK(files.run({"sh", "-c", "ls | grep e.jsonl"}).out.empty());
    }
}

TEST_CASE("a signal that was ignored at the start stays ignored") {
    NOT_ON_WINDOWS("Windows has no such signals");
    const Jobs files;
    REQUIRE(files.run({"mkfifo", "pipe"}).exit_code == 0);
    // The run waits for its scenario, which it gets only after the signal.
    const Output outcome = files.interrupt("run pipe --ticks 1", "exec 3>pipe",
                                           "kill -HUP $!; cat leash.toml >&3; exec 3>&-", "--ignore-signal=HUP");
    CHECK_SAYS(outcome.out, "Hash ");
    CHECK(outcome.err.find("interrupted") == std::string::npos);
}

TEST_CASE("a command that waits on a pipe stops and leaves no working file") {
    NOT_ON_WINDOWS("Windows has no FIFOs and no blocked signals");
    const Jobs files;
    REQUIRE(files.run({"mkfifo", "pipe"}).exit_code == 0);
    // The signal is already pending when the program starts, so it cannot break the wait itself.
    for (const std::string arguments :
         {"check pipe", "merge pipe", "path pipe --from 0,0 --to 1,1", "run duel.toml --events pipe --csv m.csv"}) {
        INFO(arguments);
        const Output stopped = files.run({"env", "--default-signal", "--block-signal=TERM", "bash", "-c",
                                          "kill -TERM $$; exec \"$0\" " + arguments, program()});
        CHECK(stopped.exit_code == 130);
        CHECK_SAYS(stopped.err, arguments.starts_with("run") ? "m.csv was not written" : "No file was written");
    }
    const Output stuck = files.interrupt("batch sparring.toml --runs 7 --csv pipe --results r.json --junit j.xml",
                                         "[ -s j.xml.partial-* ]", "kill -TERM $!");
    CHECK_SAYS(stuck.err, "7 finished runs are kept in r.json");
    CHECK(files.run({"sh", "-c", "ls | grep -e partial -e j.xml"}).out.empty());
    CHECK_SAYS(files.error_of({"replay", "pipe"}), "must be an ordinary file");
}

TEST_CASE("a cancelled world stops in the middle of a segment") {
    Diagnostics diagnostics;
    // A sink gets no moves, so the two fight for the whole hour.
    const Scenario scenario = scenario_of({R"(duration = '1h'
                                              scene.s.size = 8
                                              npc.1.hp = 1000000
                                              spawn.a = { npc = 1, at = [2, 1] }
                                              players.p = { at = [1, 1], behavior = 'hunt', hp = 1000000, attack_max = 1 })"},
                                          {}, diagnostics);
    std::atomic<bool> is_cancelled = false;
    World world(*scenario.content, 1, {.cancel = CancelToken(is_cancelled)});
    Tick cancelled_in;
    const EventSink cancel = [&](std::span<const Event>) {
        if (!is_cancelled.exchange(true)) cancelled_in = world.scene(0).now;
    };
    CHECK_THROWS_AS(world.advance_to(scenario.content->last_tick(), cancel), Cancelled);
    CHECK(world.scene(0).now == cancelled_in + one_tick);
}

TEST_CASE("an interrupted extension leaves the finished result whole and goes on to the same output") {
    for (const std::string resume : {"--resume r.json", "--results r.json --resume"}) {
        INFO(resume);
        const Jobs files;
        REQUIRE(files.npcsim({"batch", "sparring.toml", "--runs", "5", "--results", "r.json"}).exit_code == 0);
        const std::string finished = files.read("r.json");
        std::int64_t kept = 5;
        for (int time = 0; time < 2; ++time) {
            const Output stopped = files.interrupt("batch sparring.toml --runs 1000000000 " + resume, has_worked,
                                                   is_windows() ? "kill -INT $!" : "kill -TERM $!");
            CHECK_SAYS(stopped.err, "finished runs are kept in r.json.unfinished.");
            const std::int64_t now_kept = std::stoll(stopped.err.substr(stopped.err.find(' ')));
            CHECK(std::exchange(kept, now_kept) < now_kept);
            CHECK((files.read("r.json") == finished));
        }
        const std::string batch = fmt::format("\"$0\" batch sparring.toml --json --runs {} ", kept + 50);
        CHECK(files.run({"sh", "-c", batch + resume, program()}).out == files.run({"sh", "-c", batch, program()}).out);
        CHECK_FALSE(exists(files.path("r.json.unfinished")));
    }
}

TEST_CASE("an interrupted update says which recordings it has replaced") {
    const Jobs files;
    make_folder(files.path("r"));
    files.write("long.toml", "duration = '1s'");
    files.npcsim({"run", "duel.toml", "--record", "r/a.npcr"});
    files.npcsim({"run", "siege/siege.toml", "--tuning", "long.toml", "--record", "r/b.npcr"});
    files.write("duel.toml", replaced(files.read("duel.toml"), "attack_max = 30", "attack_max = 31"));
    files.write("long.toml", "duration = '1000h'");
    // The new recording is the one large file that the program has open. It is in a temporary folder.
    const Output stopped = files.interrupt(
        "replay r --current --update --threads 1",
        R"sh(new=$(find -L /proc/$!/fd -type f -size +100k -newer long.toml -exec readlink {} + 2>&-); [ -n "$new" ])sh",
        R"sh(printf %s "${new%/*}" >folder; kill -INT $!)sh");
    CHECK(stopped.err == "interrupted: stopped before the end\ninterrupted: r/a.npcr was written.\n"
                         "interrupted: r/b.npcr was not written.\ninterrupted: No other file was changed.\n");
    CHECK_SAYS(files.read("folder"), "/npcsim-");
    CHECK_FALSE(exists(Path(files.read("folder"))));
}

} // namespace npcsim::testing::signals_test
