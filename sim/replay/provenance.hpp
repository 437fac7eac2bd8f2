#pragma once

#include "formats/loader.hpp"

namespace npcsim {

/// Where a run's inputs came from, with every path relative to the folder of its recording.
Value describe_inputs(const Inputs& inputs, const Path& recording);

} // namespace npcsim
