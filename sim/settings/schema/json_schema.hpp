#pragma once

#include "settings/value.hpp"

namespace npcsim {

/// The list of settings as a JSON Schema (draft 7), by which an editor completes and checks scenarios and tunings.
Value json_schema();

} // namespace npcsim
