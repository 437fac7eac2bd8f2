#pragma once

#include "engine/world.hpp"

namespace npcsim {

int core_count();

/// Returns a `ForEach` that spreads work over this many threads; 0 means every core. No other code uses oneTBB.
ForEach thread_pool(int threads);

} // namespace npcsim
