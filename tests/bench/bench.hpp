#pragma once

// Times npcsim against floor.cpp, which measures the least that an event can cost on this machine. The two programs
// take turns, and each figure is the median of the ratios within each round, so a noisy machine moves it little.

#include "support/sandbox.hpp"

#include <map>

namespace npcsim::bench {

using Words = std::vector<std::string>;
using testing::Output;

inline constexpr int rounds = 3;

class Bench {
public:
    testing::Sandbox files;

    /// Throws if the program fails.
    Output npcsim(Words arguments) const;
    /// The seconds that two copies of a command take side by side.
    [[nodiscard]] double side_by_side(const Words& arguments) const;
    /// The seconds that one event of floor.cpp takes with this many actors.
    [[nodiscard]] double floor(int actors) const;

    void note(const std::string& name, double value);
    /// Prints the medians of the notes since the last call.
    void report(const std::string& title);

private:
    Words order_;
    std::map<std::string, std::vector<double>> samples_;
};

inline double events_in(const Output& run) { return run.json()["metrics"]["events"].number(); }

/// Counts a command's instructions with Cachegrind. Unlike a time, the count is the same on every run.
double count_instructions(const testing::Sandbox& files, const std::string& program, const Words& arguments);
/// How often this process has called `new`.
std::size_t allocations();

void measure_world(Bench& bench);
void measure_scale(Bench& bench);
void measure_recordings(Bench& bench);
void measure_studies(Bench& bench);
void measure_combat(Bench& bench);
void measure_import(Bench& bench);
/// Runs the growth cases that have one of these words in their names, or all of them if there are no words.
void measure_growth(const Words& filters);

} // namespace npcsim::bench
