#include "bench.hpp"
#include "formats/loader.hpp"

#include <fmt/format.h>

namespace npcsim::bench {
namespace {

constexpr const char* wolves_and_heroes = R"(
npc.1 = { hp = 900, attack_min = 40, attack_max = 90, alert_radius = 10, wander_radius = 7, walk_ms = 200 }
[players.hero]
count = 0
behavior = 'hunt'
hp = 3000
regen = 20
attack_min = 150
attack_max = 250
alert_radius = 14
walk_ms = 150
run_ms = 150
respawn_ms = 10000
)";

/// Returns a scenario of open fields of one size, filled evenly.
std::string fields(int scenes, int side, int npcs, int hunters) {
    std::string toml = std::string("duration = '10m'") + wolves_and_heroes;
    for (int i = 0; i < scenes; ++i) {
        const std::string place = fmt::format("scene = 's{0}'\nat = [{1}, {1}]\nspread = {1}\n", i, side / 2);
        toml += fmt::format("[scene.s{0}]\nsize = {1}\n[players.p{0}]\nbase = 'hero'\ncount = "
                            "{2}\n{4}[spawn.n{0}]\nnpc = 1\ncount = {3}\nrespawn_ms = 15000\n{4}",
                            i, side, hunters, npcs, place);
    }
    return toml;
}

/// Returns a scenario with all NPCs on one cell, and a hunter for every 25 of them.
std::string stack(int npcs) {
    return fmt::format("{}[scene.s]\nsize = 64\n[players.p]\nbase = 'hero'\ncount = {}\nat = [32, 32]\nspread = 8\nhp "
                       "= 2000000\n[spawn.n]\nnpc = 1\ncount = {}\nat = [32, 32]\nrespawn_ms = 2000\n",
                       std::string(wolves_and_heroes)
                           .replace(std::string(wolves_and_heroes).find("wander_radius = 7"), 17, "wander_radius = 0"),
                       npcs / 25, npcs);
}

Output simulate(const Bench& bench, const std::string& scenario, Words options, const char* threads = "1") {
    options.insert(options.begin(), {"run", scenario, "--json", "--threads", threads});
    return bench.npcsim(options);
}

double instructions(const Bench& bench, const std::string& scenario, const char* duration) {
    return count_instructions(bench.files, testing::program(),
                              {"run", scenario, "--quiet", "--threads", "1", "--duration", duration});
}

struct Workload {
    std::string scenario;
    int actors = 0;
    double npcs = 0;
    double cells = 0;

    explicit Workload(const Path& path) : scenario(path) {
        Diagnostics diagnostics;
        const Loaded loaded = load({path, {}, {}, {}, {}}, diagnostics);
        actors = static_cast<int>(loaded.scenario.content->actor_count());
        for (const ScenePlan& scene : loaded.scenario.content->scenes) {
            npcs += scene.npc_count;
            cells += scene.grid->width() * scene.grid->height();
        }
    }
};

void measure_world_once(Bench& bench, const Workload& world) {
    const double floor_before = bench.floor(world.actors);
    const Output plain = simulate(bench, world.scenario, {});
    const double floor = (floor_before + bench.floor(world.actors)) / 2;
    const double events = events_in(plain);
    const double loading = simulate(bench, world.scenario, {"--ticks", "0"}).seconds;
    const double running = plain.seconds - loading;
    bench.note("ns: a floor", floor * 1e9);
    bench.note("million events", events / 1e6);
    bench.note("floors: an event, on one thread, not recording (target: at most 10)", running / events / floor);
    bench.note("million monster-seconds a second", world.npcs * 600 / running / 1e6);
    bench.note("floors: loading a map cell (target: at most 1.5)", loading / world.cells / floor);
    bench.note("MB: peak memory", plain.peak_megabytes);
    for (const auto& [detail, target] : {std::pair{"hash", 4}, {"state", 12}}) {
        const Output recorded = simulate(bench, world.scenario, {"--record", "a.npcr", "--detail", detail});
        bench.note(fmt::format("floors: what --detail {} adds to an event (target: at most {})", detail, target),
                   (recorded.seconds - plain.seconds) / events / floor);
        bench.note(fmt::format("bytes: an event with --detail {}", detail),
                   static_cast<double>(std::filesystem::file_size(bench.files.path("a.npcr"))) / events);
    }
    const double two_processes = bench.side_by_side({"run", world.scenario, "--threads", "1"}) - loading;
    bench.note("% of two processes' speed: 2 threads, after loading (target: at least 90)",
               100 * two_processes / 2 / (simulate(bench, world.scenario, {}, "2").seconds - loading));
    bench.note("times as long: tick_ms 10 against 50 (target: at most 1.3)",
               (simulate(bench, world.scenario, {"--set", "tick_ms=10"}).seconds - loading) / running);
    const double poll = simulate(bench, world.scenario, {"--duration", "2m", "--schedule", "poll"}).seconds - loading;
    bench.note("times as fast: events against poll, over two minutes",
               poll / (simulate(bench, world.scenario, {"--duration", "2m"}).seconds - loading));
}

} // namespace

void measure_world(Bench& bench) {
    const Path real = testing::shared_file("data/rathena/world.toml");
    bench.files.write("world.toml", fields(300, 200, 133, 6));
    const Workload world(std::filesystem::exists(real) ? real : bench.files.path("world.toml"));
    for (int round = 0; round < rounds; ++round) measure_world_once(bench, world);
    const double events = events_in(simulate(bench, world.scenario, {"--duration", "2m"}));
    bench.note("instructions: an event of the first two minutes (target: at most 900)",
               (instructions(bench, world.scenario, "2m") - instructions(bench, world.scenario, "0s")) / events);
    bench.report(std::filesystem::exists(real)
                     ? "Ten minutes of the rAthena world"
                     : "Ten minutes of a made-up world of open fields (the rAthena data is absent)");
}

void measure_scale(Bench& bench) {
    constexpr int npcs = 1'000'000;
    bench.files.write("million.toml", fields(1, 4000, npcs, 50'000));
    bench.files.write("crowd.toml", fields(1, 1789, 200'000, 10'000));
    bench.files.write("500.toml", stack(500));
    bench.files.write("5000.toml", stack(5000));
    for (int round = 0; round < rounds; ++round) {
        const double floor = bench.floor(npcs + 50'000);
        const Output run = simulate(bench, "million.toml", {"--duration", "20s"});
        bench.note("ns: a floor with as many actors", floor * 1e9);
        bench.note("floors: an event with 1,000,000 NPCs and 50,000 hunters (target: at most 12)",
                   run.seconds / events_in(run) / floor);
        bench.note("bytes: its peak memory for each NPC (target: at most 400)", run.peak_megabytes * 1e6 / npcs);
        const double one_thread = simulate(bench, "crowd.toml", {"--duration", "1m"}).seconds;
        bench.note("times as fast: 200,000 NPCs and 10,000 hunters in one scene, 2 threads against 1 (target: 1.6)",
                   one_thread / simulate(bench, "crowd.toml", {"--duration", "1m"}, "2").seconds);
        const Output few = simulate(bench, "500.toml", {"--duration", "2h"});
        const Output many = simulate(bench, "5000.toml", {"--duration", "12m"});
        bench.note("times as long: an event with 5,000 NPCs on one cell against 500 (target: at most 1.5)",
                   many.seconds / events_in(many) / (few.seconds / events_in(few)));
    }
    bench.report("Scale");
}

} // namespace npcsim::bench
