#pragma once

// A recording notes where its inputs came from, so that `replay --current` can load today's versions of them. Every
// path is relative, so the note holds in any checkout and gives away no folder of the machine that made it.

#include "formats/loader.hpp"

namespace npcsim {

/// Describes a run's inputs, with every path relative to the folder of its recording.
Value describe_inputs(const Inputs& inputs, const Path& recording);

/// Reads what `describe_inputs` wrote. The inputs of a branch have neither a scenario nor a bare world, and the caller
/// supplies their base.
Inputs inputs_from(const Value& source, const Path& recording);

/// Release 0.1.0 left some absolute paths in a description's overrides. This makes them relative.
Value without_absolute_paths(Value source, const Path& recording);

/// Rewrites `KEY=VALUE` so that every absolute file name in the value is relative to `folder`, which is itself
/// absolute. Any other assignment is returned as it is.
std::string with_relative_paths(const std::string& assignment, const Path& folder = platform::real_path("."));

} // namespace npcsim
