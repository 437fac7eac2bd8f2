#pragma once

#include "settings/value.hpp"

namespace npcsim {

/// Returns the list of settings as a JSON Schema (draft 7), with which an editor completes and checks scenarios and
/// tunings.
Value json_schema();

} // namespace npcsim
