#pragma once

// Fighting for the profiles that go beyond the classic chase and attack.

#include "ai/turn.hpp"

namespace npcsim {

/// The state that its plan calls for: attack, chase, detour or wait. Or a return, if no place will do.
Exit planned_stance(Turn& turn, ActorHandle enemy);

/// What it does in any of those states. `min_state_ms` may be holding it in one that no longer fits.
void pursue_target(Turn& turn);

} // namespace npcsim
