#include "bench.hpp"

namespace npcsim::bench {

void measure_recordings(Bench& bench) {
    const auto record = [&](const char* duration, const char* file, const char* detail) {
        return bench.npcsim({"run", testing::project_file("scenarios/classic/classic.toml"), "--duration", duration,
                             "--record", file, "--detail", detail, "--json"});
    };
    const auto size = [&](const char* file) {
        return static_cast<double>(std::filesystem::file_size(bench.files.path(file)));
    };
    const Output whole = record("20m", "a.npcr", "state");
    record("20m", "hash.npcr", "hash");
    bench.npcsim({"run", "--from", "a.npcr", "--at", "19m10s", "--tuning",
                  testing::project_file("scenarios/classic/watchful.toml"), "--record", "b.npcr"});
    bench.note("bytes: an event (target: at most 8)", size("a.npcr") / events_in(whole));
    bench.note("% of that: with --detail hash (target: at most 5)", 100 * size("hash.npcr") / size("a.npcr"));
    bench.note("times the memory: recording 20 minutes against 5",
               whole.peak_megabytes / record("5m", "short.npcr", "state").peak_megabytes);
    const double replay = bench.npcsim({"replay", "a.npcr"}).seconds;
    const auto percent = [&](Words command) { return 100 * bench.npcsim(std::move(command)).seconds / replay; };
    for (int round = 0; round < rounds; ++round) {
        // The tick before a snapshot is the furthest from one.
        bench.note("% of a replay: seeking to the worst tick (target: at most 5)",
                   percent({"inspect", "a.npcr", "--tick", "23807"}));
        bench.note("% of a replay: the same with --detail hash", percent({"inspect", "hash.npcr", "--tick", "23807"}));
        bench.note("% of a replay: diff of two that part in the last minute (target: at most 10)",
                   percent({"diff", "a.npcr", "b.npcr"}));
    }
    bench.report("Recordings of twenty minutes of the classic world");
}

} // namespace npcsim::bench
