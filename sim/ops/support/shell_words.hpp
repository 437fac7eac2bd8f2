#pragma once

// Quotes the commands that npcsim prints, so that they can be pasted into a shell.

#include "formats/loader.hpp"

namespace npcsim {

/// The command-line arguments that give these inputs, apart from the seed. Each has a space in front.
std::string arguments_for(const Inputs& inputs);
std::string shell_word(const std::string& text);

} // namespace npcsim
