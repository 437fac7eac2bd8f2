#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Carries out a command within one scene, before the first half of its tick. A command that cannot apply
/// (a move for the dead, a kill for a corpse) does nothing.
void run_command(Scene& scene, ActorHandle handle, const Command& command);

/// Carries a player to an open cell of another scene, and returns its slot there.
ActorHandle transfer_player(Scene& from, ActorHandle handle, Scene& to, Cell cell);

} // namespace npcsim
