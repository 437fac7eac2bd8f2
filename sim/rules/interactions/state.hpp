#pragma once

// The state and the intents of visiting service NPCs and harvesting gather NPCs.

#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"

namespace npcsim {

/// A player who is visiting a service NPC.
struct Visitor {
    static constexpr RecordKind record_kind = RecordKind::visitor;

    ActorId key = ActorId::none;
    Tick since;

    static void fields(auto& self, auto&& field) { field(0, "since", self.since); }
};

/// A player's visit to a service NPC, or its harvest of a gather NPC.
struct Interaction {
    ActorHandle player = no_actor;
    ActorHandle npc = no_actor;
};

} // namespace npcsim
