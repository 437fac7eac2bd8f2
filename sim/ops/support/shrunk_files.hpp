#pragma once

// Names and formats the files of a shrunk scenario: the scenario, its maps, and for a divergence the second side.

#include "formats/io/output_files.hpp"
#include "study/shrink/shrink.hpp"

#include <deque>

namespace npcsim::ops {

inline constexpr const char* default_shrunk_name = "shrunk.toml";

/// The user names only the scenario. The other files are named after it, and replace only an earlier shrink's files.
class ShrunkFiles {
public:
    /// If `output` is empty, the scenario gets the first of "shrunk.toml", "shrunk-2.toml" and so on that is free.
    ShrunkFiles(const Shrunk& shrunk, const Path& output);

    /// The scenario comes first.
    FileContents files;
    /// The scenario's name in the commands that run it. For a stream, this is the name to save the scenario under.
    Path scenario_name;
    /// For a divergence: the arguments of `npcsim run` that run the second side.
    std::string second_run;

    [[nodiscard]] std::vector<Path> paths() const;

private:
    [[nodiscard]] bool is_from_earlier_shrink(const Path& companion) const;
    Path name_for(const std::string& ending);

    std::deque<ReservedName> reserved_;
    /// The scenario and the tuning of an earlier shrink to the same name, if there was one.
    std::string earlier_text_;
};

} // namespace npcsim::ops
