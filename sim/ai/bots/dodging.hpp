#pragma once

// A bot heeds an enemy's area, or warm-up on the ground, once its `reaction_ms` has passed and with chance
// `dodge_percent`. One die decides for a warm-up and the area that it leaves.

#include "ai/turn.hpp"

namespace npcsim {

/// Runs out of what it heeds. Returns whether that has taken the turn.
bool dodge(Turn& turn);

/// Whether a step would take it into something that it heeds.
bool leads_into_danger(const Turn& turn, Cell to);

} // namespace npcsim
