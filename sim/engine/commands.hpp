#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Carries out a command within one scene, before the first half of the tick. A command that cannot apply, such as a
/// move or a kill for a corpse, does nothing.
void run_command(Scene& scene, ActorHandle handle, const Command& command);

/// Carries a player to an open cell of another scene, with the pets that travel with it and have room there. Returns
/// the ids of all who went, the player's first.
std::vector<ActorId> transfer_player(Scene& from, ActorHandle handle, Scene& to, Cell cell);

} // namespace npcsim
