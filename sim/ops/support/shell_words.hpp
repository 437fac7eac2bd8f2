#pragma once

// For the commands that npcsim prints, to be pasted into a shell.

#include "formats/loader.hpp"

namespace npcsim {

/// The arguments that give these inputs, but for the seed, quoted for a shell.
std::string arguments_for(const Inputs& inputs);
std::string shell_word(const std::string& text);

} // namespace npcsim
