#pragma once

// Fighting for the profiles that go beyond the classic chase and attack.

#include "ai/turn.hpp"

namespace npcsim {

/// The state that the NPC's plan calls for: attack, chase, detour or wait. Or a return, if it can attack from no cell.
Exit planned_stance(Turn& turn, ActorHandle enemy);

/// The action of all of those states. `min_state_ms` may be holding the NPC in a state that no longer fits.
void pursue_target(Turn& turn);

} // namespace npcsim
