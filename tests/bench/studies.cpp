#include "bench.hpp"
#include "formats/loader.hpp"
#include "metrics/tally.hpp"

#include <chrono>
#include <cstdlib>

namespace npcsim::bench {
namespace {

/// Times the start of a run: everything up to the end of tick 1, in which all actors spawn. Each run is then finished
/// untimed, so that the next start has real state to clear.
void measure_starts(Bench& bench, const Content& content) {
    constexpr int warm_up = 100;
    constexpr int starts = 2000;
    World world(content, 0);
    Tally tally(content);
    std::chrono::duration<double> time{};
    std::size_t allocated = 0;
    for (int seed = 0; seed < warm_up + starts; ++seed) {
        const std::size_t allocations_before = allocations();
        const auto before = std::chrono::steady_clock::now();
        world.restart(static_cast<std::uint64_t>(seed));
        tally.restart();
        world.advance_to(Tick{1});
        if (seed >= warm_up) time += std::chrono::steady_clock::now() - before;
        if (seed >= warm_up) allocated += allocations() - allocations_before;
        world.advance_to(content.last_tick());
        tally.add(world);
    }
    bench.note("floors: starting the next run (target: at most 1,000)", time.count() / starts / bench.floor(40'000));
    bench.note("allocations: in 2,000 such starts (target: 0)", static_cast<double>(allocated));
}

} // namespace

void measure_studies(Bench& bench) {
    const std::string duel = testing::project_file("scenarios/sparring.toml");
    Diagnostics diagnostics;
    const Loaded loaded = load({duel, {}, {}, {}, {}}, diagnostics);
    for (int round = 0; round < rounds; ++round) {
        measure_starts(bench, *loaded.scenario.content);
        const double two_processes = bench.side_by_side({"batch", duel, "--runs", "20000", "--threads", "1"});
        bench.note("% of two processes' speed: 2 threads (target: at least 90)",
                   100 * two_processes / bench.npcsim({"batch", duel, "--runs", "40000", "--threads", "2"}).seconds);
    }
    const Output million = bench.npcsim({"batch", duel, "--runs", "1000000"});
    bench.note("MB: a million runs (target: under 200)", million.peak_megabytes);
    bench.note("seconds: those runs, on every core", million.seconds);
    bench.report("Batches of the sparring duel");
}

} // namespace npcsim::bench
