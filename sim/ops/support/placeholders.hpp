#pragma once

// The warning for a job in which an actor has used a skill with `placeholder`.

#include "study/results.hpp"

#include <optional>
#include <string>

namespace npcsim::ops {

/// Both return nothing if no placeholder was used. `metrics` are those of one run.
std::optional<std::string> placeholder_warning(const Value& metrics);
std::optional<std::string> placeholder_warning(const Results& results);

} // namespace npcsim::ops
