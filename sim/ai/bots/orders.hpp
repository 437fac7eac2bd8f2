#pragma once

#include "ai/turn.hpp"

namespace npcsim {

/// Carries out the timed command that a player is under, if any. Once that is done, or cannot be, its
/// bot takes over again in the same turn.
bool obey(Turn& turn);

} // namespace npcsim
