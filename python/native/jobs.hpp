#pragma once

// Turns the options of each command into a request of sim/ops, and its result into what npcsim/_results.py wraps.

#include "background_job.hpp"

namespace npcsim::python {

/// The work of the command with this name. Its result is a dict of the command's JSON as `fields`, of `ok` for exit
/// code 0, of the `answer` in words, and of any `details` that only this command has.
BackgroundJob::Work work_of_command(const std::string& name);

} // namespace npcsim::python
