#pragma once

// What each operating system does in its own way with this process and with others.

#include "core/cancel.hpp"
#include "platform/files.hpp"

namespace npcsim::platform {

/// The words of the command line in UTF-8, from the program's name on.
std::vector<std::string> command_line(int argc, char** argv);

/// Sets up the standard streams and the signals. A closed pipe becomes an error to report, and every signal that would
/// end the process cancels `interrupt_token` instead.
///
/// A job may be deep in work that never looks at the token, or may wait on a pipe. So if the process is still there
/// half a second after such a signal, another thread calls `abandon`, which must end the process.
void prepare_process(void (*abandon)());

/// The token that Ctrl-C and the other signals cancel.
CancelToken interrupt_token();

/// Runs a program from the PATH to its end, with its two outputs going to new files. Returns whether it exited with 0.
/// Throws InputError if it cannot be started.
bool run_program(std::vector<std::string> words, const Path& output, const Path& errors);

/// Shows a page in the user's browser, which outlives this process. Throws InputError, with the reason alone.
void open_in_browser(const Path& page);

/// Loads a shared library for good, and returns one of its functions. Throws InputError, with the reason alone.
void* load_function(const char* library, const char* name);

} // namespace npcsim::platform
