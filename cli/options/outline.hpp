#pragma once

// A description of every command and option, from which the shell completions and the manual page are made.

#include <string>
#include <vector>

namespace npcsim::cli {

inline constexpr const char* program_summary =
    "Simulates MMO NPC AI deterministically, records it, replays it and finds where two runs part.";

/// Whether a value that the help shows in this shape names a file or a folder.
inline bool is_path_shape(const std::string& shape) {
    return shape == "F" || shape.starts_with("F.") || shape == "DIR";
}

struct OptionOutline {
    std::vector<std::string> names; // with their dashes; none for a positional argument
    std::string shape;              // empty for a flag
    std::string help;
    bool is_required = false;
    bool takes_many = false;
};

struct CommandOutline {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<OptionOutline> options;
};

using Outline = std::vector<CommandOutline>;

} // namespace npcsim::cli
