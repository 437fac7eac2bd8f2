#pragma once

// The state and the intents of damage and recovery.

#include "content/skill.hpp"
#include "core/record_kind.hpp"

namespace npcsim {

/// The damage that one attacker has dealt to an NPC in this life. Credit outlasts hate, and decides the shares of
/// experience.
struct Credit {
    static constexpr RecordKind record_kind = RecordKind::credit;

    ActorId key = ActorId::none;
    std::int64_t damage = 0;

    static void fields(auto& self, auto&& field) { field(0, "damage", self.damage); }
};

struct Recovery {
    ActorHandle handle = no_actor;
    std::int32_t hp = 0;
};

} // namespace npcsim
