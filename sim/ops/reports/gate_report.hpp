#pragma once

#include "ops/gate.hpp"

namespace npcsim::ops {

/// The comment for a pull request.
std::string gate_markdown(const GateResult& result);
/// The same for a terminal.
std::string gate_text(const GateResult& result);

} // namespace npcsim::ops
