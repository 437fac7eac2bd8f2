#include "growth.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

namespace npcsim::bench {
namespace {

constexpr int size_factor = 10;
constexpr double ratio_limit = 15;
/// The large run is stopped once it has taken this many times the CPU of the usual one.
constexpr double patience = 25;
constexpr int seconds_limit_for_any_run = 10;
constexpr int setup_seconds_limit = 30;
constexpr std::int64_t address_space_limit = 6'000'000'000;

struct Cost {
    double seconds = 0;
    double megabytes = 0;
    bool was_stopped = false;
};

/// One job's files in a folder of their own.
class PreparedJob {
public:
    explicit PreparedJob(Job job) : job_(std::move(job)) {
        for (const auto& [name, bytes] : std::exchange(job_.files, {}))
            std::ofstream(folder_.path(name), std::ios::binary) << bytes;
        for (const Words& command : job_.setup) {
            if (run(command, 0, setup_seconds_limit).was_stopped) throw std::runtime_error("its setup ran out of time");
        }
    }

    [[nodiscard]] Cost measure(int seconds_limit) const { return run(job_.command, job_.exit_code, seconds_limit); }

    [[nodiscard]] double instructions() const { return count_instructions(folder_, program(), job_.command); }

private:
    static std::string program() {
        const char* other_build = std::getenv("NPCSIM_BENCH_PROGRAM");
        return other_build != nullptr ? other_build : testing::program();
    }

    // A process inherits the peak memory of the process that starts it, and this one holds large inputs. So the small
    // GNU time starts the program and reads its peak. The limit is on CPU time, which a busy machine does not use up.
    [[nodiscard]] Cost run(const Words& arguments, int exit_code, int seconds_limit) const {
        constexpr int killed = 128 + 9;
        Words command{"time",
                      "--quiet",
                      "--format=%M",
                      "--output=.peak",
                      "prlimit",
                      fmt::format("--cpu={}", seconds_limit),
                      fmt::format("--as={}", address_space_limit),
                      program()};
        command.insert(command.end(), arguments.begin(), arguments.end());
        const Output output = folder_.run(command);
        if (output.exit_code != exit_code && output.exit_code != killed)
            throw std::runtime_error(
                fmt::format("exit code {}: {:.160}", output.exit_code, output.err.substr(0, output.err.find('\n'))));
        return {output.cpu_seconds, std::stod(folder_.read(".peak")) * 1024 / 1e6, output.exit_code == killed};
    }

    testing::Sandbox folder_;
    Job job_;
};

/// Noise only ever adds time, so the cheapest run is the truest.
Cost cheaper(const Cost& a, const Cost& b) { return b.seconds < a.seconds ? b : a; }

/// The CPU time that the program takes to start and stop. It would hide a ratio, so it is left out of each.
double start_up_seconds() {
    const PreparedJob job(Job{}.by({"--version"}));
    Cost cost = job.measure(seconds_limit_for_any_run);
    for (int round = 0; round < rounds; ++round) cost = cheaper(cost, job.measure(seconds_limit_for_any_run));
    return cost.seconds;
}

/// Prints a case's figures, and returns whether both ratios are within the limit.
bool measure_case(const GrowthCase& one, double start_up) {
    const PreparedJob usual_job(one.job(one.usual_size));
    Cost usual = usual_job.measure(seconds_limit_for_any_run);
    if (usual.was_stopped) throw std::runtime_error("it ran out of time at its usual size");
    usual = cheaper(usual, usual_job.measure(seconds_limit_for_any_run));

    const PreparedJob large_job(one.job(one.usual_size * size_factor));
    const auto seconds_limit =
        std::min(static_cast<int>(std::ceil(usual.seconds * patience)), seconds_limit_for_any_run);
    Cost large = large_job.measure(seconds_limit);
    const auto ratio_of = [&](const Cost& cost) {
        return (cost.seconds - start_up) / std::max(usual.seconds - start_up, 0.001);
    };
    if (!large.was_stopped && ratio_of(large) > ratio_limit) large = cheaper(large, large_job.measure(seconds_limit));

    const double time_ratio = ratio_of(large);
    const double memory_ratio = large.megabytes / usual.megabytes;
    const bool is_within = std::max(time_ratio, memory_ratio) <= ratio_limit && !large.was_stopped;
    std::string verdict = is_within ? "ok" : "OVER";
    if (time_ratio > ratio_limit && !large.was_stopped)
        verdict += fmt::format(" (instructions: {:.1f})", large_job.instructions() / usual_job.instructions());
    fmt::print("{:>8.0f}{:>7.0f}{:>8}{:>8.0f}{:>7.0f}{:>7.1f}  {}\n", usual.seconds * 1000, large.seconds * 1000,
               fmt::format("{}{:.1f}", large.was_stopped ? ">" : "", time_ratio), usual.megabytes, large.megabytes,
               memory_ratio, verdict);
    return is_within;
}

} // namespace

void measure_growth(const Words& filters) {
    fmt::print("Growth: each case at its usual size and at {} times that (target: each ratio at most {})\n",
               size_factor, ratio_limit);
    fmt::print("{:<44}{:>8}{:>8}{:>7}{:>8}{:>8}{:>7}{:>7}\n", "case", "size", "CPU ms", "x10", "ratio", "MB", "x10",
               "ratio");
    const double start_up = start_up_seconds();
    int count = 0;
    Words over;
    for (const std::span<const GrowthCase> cases : {rule_cases(), loading_cases(), command_cases()}) {
        for (const GrowthCase& one : cases) {
            const auto matches = [&](const std::string& word) {
                return std::string_view(one.name).find(word) != std::string_view::npos;
            };
            if (!filters.empty() && std::none_of(filters.begin(), filters.end(), matches)) continue;
            ++count;
            fmt::print("{:<44}{:>8}", one.name, one.usual_size);
            try {
                if (!measure_case(one, start_up)) over.emplace_back(one.name);
            } catch (const std::runtime_error& problem) {
                fmt::print("  FAILED: {}\n", problem.what());
                over.emplace_back(one.name);
            }
            static_cast<void>(std::fflush(stdout));
        }
    }
    if (count == 0)
        throw std::runtime_error(fmt::format("no growth case has '{}' in its name\n", fmt::join(filters, "' or '")));
    fmt::print("{} of {} cases are over the limit or failed{}{}\n", over.size(), count, over.empty() ? "" : ": ",
               fmt::join(over, "; "));
}

} // namespace npcsim::bench
