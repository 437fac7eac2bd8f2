#pragma once

// Dodging. A bot notices an enemy's area, or a warm-up aimed at the ground, after its `reaction_ms` and with chance
// `dodge_percent`. One die decides for both a warm-up and the area that it leaves.

#include "ai/turn.hpp"

namespace npcsim {

/// Runs out of any danger that the bot has noticed. Returns whether that has used up the turn.
bool dodge(Turn& turn);

/// Whether a step would take the bot into a danger that it has noticed.
bool leads_into_danger(Turn& turn, Cell to);

} // namespace npcsim
