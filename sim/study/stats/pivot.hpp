#pragma once

#include "study/results.hpp"

namespace npcsim {

/// The headline metric of a sweep of one or two keys as a matrix, with the types that stand out from their level's
/// curve. docs/commands.md lists the members.
Value pivot_of(const Results& results);

} // namespace npcsim
