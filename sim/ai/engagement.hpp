#pragma once

// The ways into and out of a fight, which several states share.

#include "ai/turn.hpp"

namespace npcsim {

/// At peace: answers whoever hurt it, or else, if aggressive, picks on a player in sight.
Exit look_for_fight(Turn& turn);

/// In a fight: takes the best target, and says which state that calls for. It may be the present one.
Exit carry_on_fight(Turn& turn);

/// Whether it has strayed to the end of its leash.
bool too_far_from_home(const Turn& turn);

} // namespace npcsim
