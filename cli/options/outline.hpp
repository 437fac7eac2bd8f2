#pragma once

// A description of every command and option, from which the shell completions and the manual page are made.

#include <string>
#include <vector>

namespace npcsim::cli {

inline constexpr const char* program_summary =
    "Simulates MMO NPC AI deterministically, records it, replays it and finds where two runs part.";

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
