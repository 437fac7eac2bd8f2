#pragma once

// Runs a command as `--watch` and `--open` ask.

#include "core/cancel.hpp"
#include "options/arguments.hpp"

namespace npcsim::cli {

/// Runs the command once or, with `--watch`, until it is interrupted.
ExitCode run_command(Subcommand& command, const Arguments& arguments);

/// The token for a command's job. Ctrl-C cancels it, and so may a save that makes a watched run pointless.
CancelToken job_token();

} // namespace npcsim::cli
