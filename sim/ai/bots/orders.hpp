#pragma once

#include "ai/turn.hpp"

namespace npcsim {

/// Carries out the player's current order, if it has one. Once the order is done, or cannot be done, the bot takes over
/// again in the same turn.
bool obey(Turn& turn);

} // namespace npcsim
