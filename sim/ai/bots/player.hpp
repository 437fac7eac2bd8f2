#pragma once

#include "ai/turn.hpp"

namespace npcsim {

/// A living player's turn: its order if it has one, or else its bot.
void play(Turn& turn);

/// A dead player's turn.
void await_respawn(Turn& turn);

/// Tells a bot what has just happened to its player.
void notify_player(Scene& scene, const Notice& notice);

} // namespace npcsim
