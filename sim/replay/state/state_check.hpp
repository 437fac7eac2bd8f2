#pragma once

#include "engine/world.hpp"

namespace npcsim {

/// The rules trust the state, and a file may say anything. Throws InputError unless they can go on from this one.
void check_restored(const World& world);

} // namespace npcsim
