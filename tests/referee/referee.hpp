#pragma once

// Predicts duels that were measured on a real Hercules server. It imports that server's files with the built program,
// and runs the imported duel.toml as a user would. Of a matchup it reads only the set-up, and never the results.

#include "support/sandbox.hpp"

#include <map>
#include <optional>

namespace npcsim::referee {

struct Result {
    double win_rate = 0;
    double length_mean_s = 0;
};

struct Matchup {
    std::string id;
    bool has_skills = false; // set B
    std::string build;
    std::string monster;
    int distance = 1;
    /// What the server did, if the table says.
    std::optional<double> win_rate{};
    std::optional<double> length_mean_s{};
};

/// Throws InputError.
std::vector<Matchup> read_matchups(const Path& table);

class Referee {
public:
    /// Imports the server, and turns the table of fighters into rows of players.csv. Throws InputError.
    Referee();

    /// The arguments of `npcsim` that run a matchup's duels.
    [[nodiscard]] std::vector<std::string> command_for(const Matchup& matchup, int duels) const;
    /// Throws InputError.
    [[nodiscard]] Result predict(const Matchup& matchup, int duels) const;

private:
    testing::Sandbox files_;
};

} // namespace npcsim::referee
