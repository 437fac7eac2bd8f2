#pragma once

#include "formats/io/files.hpp"
#include "support/story.hpp"

namespace npcsim::testing {

Drawing random_drawing(Rolls& rolls, int width, int height, int percent_blocked);

/// A small, crowded world that uses every rule, with odd values as likely as ordinary ones.
struct RandomWorld {
    explicit RandomWorld(std::uint64_t seed);

    /// Writes its files to a folder that stays, and returns the command that runs them.
    [[nodiscard]] std::string save(const Path& folder) const;

    std::string toml;
    std::string whole_ai; // a tuning on top of it; every third world stays classic
    std::vector<Drawing> maps;
};

} // namespace npcsim::testing
