#pragma once

#include "formats/io/files.hpp"
#include "support/story.hpp"

namespace npcsim::testing {

Drawing random_drawing(Rolls& rolls, int width, int height, int percent_blocked);

/// A small world with unusual values as likely as ordinary ones.
struct RandomWorld {
    /// A crowded world uses every rule. In a sparse one most NPCs are far from any player, and few rules reach them.
    enum class Density : std::uint8_t { crowded, sparse };

    explicit RandomWorld(std::uint64_t seed, Density density = Density::crowded);

    /// Writes the world's files to a folder that is kept, and returns the command that runs them.
    [[nodiscard]] std::string save(const Path& folder) const;

    [[nodiscard]] Texts layers() const { return {toml, whole_ai, open_model}; }

    std::string toml;
    std::string whole_ai;   // a tuning on top of `toml`; every third world stays classic
    std::string open_model; // a further tuning, for every third world
    std::vector<Drawing> maps;
};

} // namespace npcsim::testing
