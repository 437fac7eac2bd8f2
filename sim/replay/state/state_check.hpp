#pragma once

#include "engine/world.hpp"

namespace npcsim {

/// The rules trust their state, but a file may hold anything. Throws InputError unless the rules can safely go on from
/// this restored world.
void check_restored(const World& world);

} // namespace npcsim
