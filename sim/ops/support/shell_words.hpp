#pragma once

// Quotes the commands that npcsim prints, so that they can be pasted into a POSIX shell or, on Windows, PowerShell.

#include "formats/loader.hpp"
#include "platform/text.hpp"

namespace npcsim {

/// The command-line arguments that give these inputs, apart from the seed. Each has a space in front.
std::string arguments_for(const Inputs& inputs);
/// Quotes text as one word. The result has no character that a terminal would obey, unless the text ends in a line end.
std::string shell_word(const std::string& text, platform::Shell shell = platform::usual_shell());
/// As `shell_word`, for a file name. A name that would read as an option gets "./" in front.
std::string path_word(const Path& path);

} // namespace npcsim
