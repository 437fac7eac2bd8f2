// npcsim_referee [DUELS.csv] prints a prediction for each matchup as CSV, and the worst errors on standard error.

#include "formats/tables/csv.hpp"
#include "referee/referee.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

namespace npcsim::referee {
namespace {

constexpr int duels_for_each_matchup = 4000;

/// The error of the greatest size so far, and its matchup.
struct WorstError {
    double size = -1;
    std::string id;

    /// Returns the cells for a figure of the server and the error against it.
    std::string note(const Matchup& matchup, double measured, double error) {
        if (std::abs(error) > size) *this = {std::abs(error), matchup.id};
        return fmt::format(",{},{:.2f}", measured, error);
    }
};

void print_predictions(const Path& table) {
    const std::vector<Matchup> matchups = read_matchups(table);
    const Referee referee;
    WorstError win_rate;
    WorstError length;
    fmt::print(
        "id,win_rate,length_mean_s,server_win_rate,win_rate_error_points,server_length_mean_s,length_error_percent\n");
    for (const Matchup& matchup : matchups) {
        const Result ours = referee.predict(matchup, duels_for_each_matchup);
        std::string line = fmt::format("{},{:.4f},{:.3f}", csv_cell(matchup.id), ours.win_rate, ours.length_mean_s);
        const auto& [wins, seconds] = std::pair(matchup.win_rate, matchup.length_mean_s);
        line += wins ? win_rate.note(matchup, *wins, 100 * (ours.win_rate - *wins)) : ",,";
        line +=
            seconds && *seconds > 0 ? length.note(matchup, *seconds, 100 * (ours.length_mean_s / *seconds - 1)) : ",,";
        fmt::print("{}\n", line);
        static_cast<void>(std::fflush(stdout));
    }
    if (win_rate.size >= 0)
        fmt::print(stderr, "The worst win rate is {:.2f} points off, in {}. The target is 5.\n", win_rate.size,
                   win_rate.id);
    if (length.size >= 0)
        fmt::print(stderr, "The worst length is {:.2f}% off, in {}. The target is 3%.\n", length.size, length.id);
}

} // namespace
} // namespace npcsim::referee

int main(int argc, char** argv) {
    try {
        if (argc > 2) throw std::runtime_error("name at most one table of matchups");
        npcsim::referee::print_predictions(argc > 1 ? npcsim::Path(argv[1])
                                                    : npcsim::testing::shared_file("data/referee/duels.csv"));
        return 0;
    } catch (const std::exception& problem) {
        static_cast<void>(std::fputs(fmt::format("error: {}\n", problem.what()).c_str(), stderr));
        return 2;
    }
}
