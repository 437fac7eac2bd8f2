#pragma once

#include "engine/world.hpp"

namespace npcsim {

int core_count();

/// Spreads work over this many threads; 0 means every core. This is the only way in to oneTBB.
ForEach thread_pool(int threads);

} // namespace npcsim
