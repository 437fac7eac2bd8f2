#pragma once

#include "formats/loader.hpp"

namespace npcsim {

/// Where a run's inputs came from, with every path relative to the folder of its recording.
Value describe_inputs(const Inputs& inputs, const Path& recording);

/// The way back. For a branch it has neither a scenario nor a bare world, and the caller supplies the base.
Inputs inputs_from(const Value& source, const Path& recording);

} // namespace npcsim
