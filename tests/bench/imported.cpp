#include "bench.hpp"
#include "referee/referee.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim::bench {
namespace {

/// The seconds that one duel takes on one core. The time to load is taken off.
double seconds_for_a_duel(const Bench& bench, const referee::Referee& referee, const referee::Matchup& matchup) {
    constexpr int duels = 20'000;
    const auto seconds_for = [&](int count) {
        Words command = referee.command_for(matchup, count);
        command.insert(command.end(), {"--threads", "1"});
        return bench.npcsim(command).cpu_seconds;
    };
    return (seconds_for(duels + 1) - seconds_for(1)) / duels;
}

/// These are the four matchups for which the server's own time is known: 124,000 floors a duel.
void measure_duels(Bench& bench) {
    std::vector<referee::Matchup> matchups = referee::read_matchups(testing::shared_file("data/referee/duels.csv"));
    std::erase_if(matchups, [](const referee::Matchup& one) {
        return one.id != "A01" && one.id != "A07" && one.id != "A14" && one.id != "A17";
    });
    const referee::Referee referee;
    for (int round = 0; round < rounds; ++round) {
        double seconds = 0;
        for (const referee::Matchup& matchup : matchups)
            seconds += seconds_for_a_duel(bench, referee, matchup) / static_cast<double>(matchups.size());
        const double floors = seconds / bench.floor(40'000);
        bench.note("floors: a duel, on one core (target: at most 2,500)", floors);
        bench.note("microseconds: that duel", seconds * 1e6);
        bench.note("times the speed of Hercules (target: at least 50)", 124'000 / floors);
    }
    bench.report("Duels under the imported rules");
}

void measure_imported_world(Bench& bench) {
    for (int round = 0; round < rounds; ++round) {
        const Output import =
            bench.npcsim({"import", "hercules", testing::shared_file("data/servers/hercules"), "-o", "imported"});
        bench.note("seconds: the import", import.seconds);
        const Words run{"run",    "imported/world.toml", "--tuning", "imported/hunters.toml",
                        "--json", "--threads",           "1",        "--duration"};
        const auto run_for = [&](const char* duration) {
            Words command = run;
            command.emplace_back(duration);
            return bench.npcsim(command);
        };
        const Output start = run_for("1ms");
        const Output whole = run_for("10m");
        bench.note("seconds: loading it", start.cpu_seconds);
        bench.note("seconds: ten minutes with hunters, on one core", whole.cpu_seconds);
        bench.note("million events in those", events_in(whole) / 1e6);
        bench.note("floors: an event (target: at most 20)",
                   (whole.cpu_seconds - start.cpu_seconds) / events_in(whole) / bench.floor(40'000));
        bench.note("MB: at the peak", whole.peak_megabytes);
    }
    bench.report("The whole imported world of Hercules");
}

} // namespace

void measure_import(Bench& bench) {
    if (const Path data = testing::shared_file("data/referee"); !std::filesystem::exists(data))
        return fmt::print("The imported world is skipped, because {} is absent.\n", data.string());
    measure_duels(bench);
    measure_imported_world(bench);
}

} // namespace npcsim::bench
