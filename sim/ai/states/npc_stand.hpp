#pragma once

#include "ai/npc/engagement.hpp"

namespace npcsim {

/// The state that designers know as "stand".
struct NpcStand : PeaceState {
    static constexpr State state = State::npc_stand;
};

} // namespace npcsim
