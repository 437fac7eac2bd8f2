#include "bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace npcsim::bench {

Output Bench::npcsim(Words arguments) const {
    Output outcome = files.npcsim(std::move(arguments));
    if (outcome.exit_code != 0 && outcome.exit_code != 1) throw std::runtime_error(outcome.err);
    return outcome;
}

double Bench::side_by_side(const Words& arguments) const {
    Words command{"sh", "-c", R"("$0" "$@" >/dev/null & "$0" "$@" >/dev/null; wait)", testing::program()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return files.run(command).seconds;
}

double count_instructions(const testing::Sandbox& files, const std::string& program, const Words& arguments) {
    Words command{"valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=.counts", program};
    command.insert(command.end(), arguments.begin(), arguments.end());
    files.run(command);
    const std::string counts = files.read(".counts");
    return std::stod(counts.substr(counts.rfind("summary:") + 8));
}

double Bench::floor(int actors) const { return std::stod(files.run({NPCSIM_FLOOR, std::to_string(actors)}).out) / 1e9; }

void Bench::note(const std::string& name, double value) {
    if (!samples_.contains(name)) order_.push_back(name);
    samples_[name].push_back(value);
}

void Bench::report(const std::string& title) {
    fmt::print("{}\n", title);
    for (const std::string& name : std::exchange(order_, {})) {
        std::vector<double> samples = std::move(samples_.extract(name).mapped());
        std::sort(samples.begin(), samples.end());
        fmt::print("{:>11.2f}  {}\n", samples[samples.size() / 2], name);
    }
    static_cast<void>(std::fflush(stdout));
}

} // namespace npcsim::bench

/// The arguments name the parts to run. Without arguments, every part runs. Any words after `growth` select its cases.
int main(int argc, char** argv) {
    using namespace npcsim::bench;
    const Words wanted(argv + 1, argv + argc);
    const auto growth = std::find(wanted.begin(), wanted.end(), "growth");
    const auto filters = growth == wanted.end() ? growth : growth + 1;
    const auto is_wanted = [&](const char* part) {
        return wanted.empty() || std::count(wanted.begin(), filters, part) > 0;
    };
    try {
        Bench bench;
        if (is_wanted("world")) measure_world(bench);
        if (is_wanted("scale")) measure_scale(bench);
        if (is_wanted("recordings")) measure_recordings(bench);
        if (is_wanted("studies")) measure_studies(bench);
        if (is_wanted("combat")) measure_combat(bench);
        if (is_wanted("import")) measure_import(bench);
        if (is_wanted("growth")) measure_growth({filters, wanted.end()});
        return 0;
    } catch (const std::exception& problem) {
        static_cast<void>(std::fputs(problem.what(), stderr));
        return 1;
    }
}
