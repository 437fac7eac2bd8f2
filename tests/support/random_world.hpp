#pragma once

#include "formats/io/files.hpp"
#include "support/story.hpp"

namespace npcsim::testing {

Drawing random_drawing(Rolls& rolls, int width, int height, int percent_blocked);

/// A small, crowded world that uses every rule, with unusual values as likely as ordinary ones.
struct RandomWorld {
    explicit RandomWorld(std::uint64_t seed);

    /// Writes the world's files to a folder that is kept, and returns the command that runs them.
    [[nodiscard]] std::string save(const Path& folder) const;

    [[nodiscard]] Texts layers() const { return {toml, whole_ai, open_model}; }

    std::string toml;
    std::string whole_ai;   // a tuning on top of `toml`; every third world stays classic
    std::string open_model; // a further tuning, for every third world
    std::vector<Drawing> maps;
};

} // namespace npcsim::testing
