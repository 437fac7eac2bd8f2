// Times the built program against floor.cpp, the least that an event can cost on this machine. The two take
// turns, and each figure is the median of its ratios within a round, so a noisy machine moves them little.

#include "support/sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>

namespace npcsim::testing {
namespace {

constexpr int rounds = 3;

struct Workload {
    std::string title;
    std::string scenario;
    int actors = 0;
};

/// The real world where it is at hand, and otherwise one of about its size.
Workload choose_workload(const Sandbox& files) {
    const Path real = shared_file("data/rathena/world.toml");
    if (std::filesystem::exists(real)) return {"the rAthena world", real, 39'779 + 1861};
    constexpr int scenes = 300;
    std::string toml = "duration = '10m'\nnpc.1 = { hp = 900, attack_min = 40, attack_max = 90, alert_radius = 10, "
                       "wander_radius = 7, walk_ms = 200 }\n"
                       "players.hero = { count = 0, behavior = 'hunt', at = [100, 100], spread = 100, hp = 3000, regen "
                       "= 20, attack_min = 150, "
                       "attack_max = 250, alert_radius = 14, walk_ms = 150, run_ms = 150, respawn_ms = 10000 }\n";
    for (int i = 0; i < scenes; ++i) {
        toml += fmt::format("scene.s{0}.size = 200\nplayers.p{0} = {{ base = 'hero', scene = 's{0}', count = 6 }}\n"
                            "spawn.n{0} = {{ npc = 1, scene = 's{0}', at = [100, 100], spread = 100, count = 133, "
                            "respawn_ms = 15000 }}\n",
                            i);
    }
    files.write("world.toml", toml);
    return {"a made-up world of open fields (the rAthena data is absent)", "world.toml", scenes * (133 + 6)};
}

class Bench {
public:
    void run() {
        fmt::print("On {}, {} actors. Medians of {} rounds; a floor is one event of floor.cpp.\n\n", world_.title,
                   world_.actors, rounds);
        static_cast<void>(std::fflush(stdout));
        for (int round = 0; round < rounds; ++round) measure_round();
        measure_recordings();
        for (const std::string& name : order_) {
            std::vector<double>& samples = samples_[name];
            std::sort(samples.begin(), samples.end());
            fmt::print("{:>9.2f}  {}\n", samples[samples.size() / 2], name);
        }
    }

private:
    Output simulate(std::vector<std::string> options, const char* threads = "1") const {
        options.insert(options.begin(), {"run", world_.scenario, "--json", "--threads", threads});
        Output outcome = files_.npcsim(options);
        if (outcome.exit_code != 0) throw std::runtime_error(outcome.err);
        return outcome;
    }

    [[nodiscard]] double floor_seconds() const {
        return std::stod(files_.run({NPCSIM_FLOOR, std::to_string(world_.actors)}).out) / 1e9;
    }

    void note(const std::string& name, double value) {
        if (!samples_.contains(name)) order_.push_back(name);
        samples_[name].push_back(value);
    }

    void measure_round() {
        const double floor_before = floor_seconds();
        const Output plain = simulate({});
        const double floor = (floor_before + floor_seconds()) / 2;
        const double events = plain.json()["metrics"]["events"].number();
        const double loading = simulate({"--ticks", "0"}).seconds;
        const auto floors = [&](double seconds) { return seconds / events / floor; };

        note("ns: a floor", floor * 1e9);
        note("million events", events / 1e6);
        note("floors: an event, on one thread, not recording, loading included (target: at most 40)",
             floors(plain.seconds));
        note("floors: of that, loading", floors(loading));
        note("MB: peak memory of that run (target: at most 400)", plain.peak_megabytes);
        for (const std::string detail : {"hash", "state"}) {
            const Output recorded = simulate({"--record", "a.npcr", "--detail", detail});
            note("floors: what --detail " + detail + " adds to an event", floors(recorded.seconds - plain.seconds));
            note("bytes: an event in that recording (" + detail + ")",
                 static_cast<double>(std::filesystem::file_size(files_.path("a.npcr"))) / events);
        }
        note("times as fast: 2 threads against 1, after loading",
             (plain.seconds - loading) / (simulate({}, "2").seconds - loading));
        const double poll = simulate({"--duration", "2m", "--schedule", "poll"}).seconds - loading;
        note("times as fast: events against poll, over two minutes",
             poll / (simulate({"--duration", "2m"}).seconds - loading));
    }

    /// Twenty minutes of the classic world, and a branch of it that parts in the last minute.
    void measure_recordings() {
        const auto seconds = [&](std::vector<std::string> command) {
            return files_.npcsim(std::move(command)).seconds;
        };
        const auto record = [&](const char* duration, const char* file, const char* detail) {
            return files_.npcsim({"run", project_file("scenarios/classic/classic.toml"), "--duration", duration,
                                  "--record", file, "--detail", detail, "--json"});
        };
        const auto size = [&](const char* file) {
            return static_cast<double>(std::filesystem::file_size(files_.path(file)));
        };
        const Output whole = record("20m", "a.npcr", "state");
        record("20m", "hash.npcr", "hash");
        files_.npcsim({"run", "--from", "a.npcr", "--at", "19m10s", "--tuning",
                       project_file("scenarios/classic/watchful.toml"), "--record", "b.npcr"});
        note("bytes: an event in 20 minutes of the classic world (target: at most 8)",
             size("a.npcr") / whole.json()["metrics"]["events"].number());
        note("% of that: with --detail hash (target: at most 5)", 100 * size("hash.npcr") / size("a.npcr"));
        note("times the memory: recording 20 minutes against 5",
             whole.peak_megabytes / record("5m", "short.npcr", "state").peak_megabytes);
        const double replay = seconds({"replay", "a.npcr"});
        for (int round = 0; round < rounds; ++round) {
            // The tick before a snapshot is the furthest from one.
            note("% of a replay: seeking to the worst tick (target: at most 5)",
                 100 * seconds({"inspect", "a.npcr", "--tick", "23551"}) / replay);
            note("% of a replay: the same with --detail hash",
                 100 * seconds({"inspect", "hash.npcr", "--tick", "23551"}) / replay);
            note("% of a replay: diff of two that part in the last minute (target: at most 10)",
                 100 * seconds({"diff", "a.npcr", "b.npcr"}) / replay);
        }
    }

    Sandbox files_;
    Workload world_ = choose_workload(files_);
    std::vector<std::string> order_;
    std::map<std::string, std::vector<double>> samples_;
};

} // namespace
} // namespace npcsim::testing

int main() {
    try {
        npcsim::testing::Bench().run();
        return 0;
    } catch (const std::exception& problem) {
        static_cast<void>(std::fputs(problem.what(), stderr));
        return 1;
    }
}
