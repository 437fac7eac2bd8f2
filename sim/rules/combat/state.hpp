#pragma once

// The state and the intents of damage and healing.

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

enum class Delivery : std::uint8_t { direct, area, over_time };
constexpr auto words_for(Delivery) { return words("direct", "area", "over_time"); }

struct Hit {
    ActorHandle attacker = no_actor; // for an area or a status, its source, which may be dead by now
    ActorHandle victim = no_actor;
    const Skill* skill = nullptr;
    std::int64_t damage = 0; // 0: a miss
    Name name = Name::none;  // of the skill or status
    Delivery delivery = Delivery::direct;
    bool past_life = false; // the attacker has respawned since it caused the area or the status
};

struct Recovery {
    ActorHandle handle = no_actor;
    std::int32_t hp = 0;
};

/// A heal, a status or both, for an ally.
struct SupportCast {
    ActorHandle caster = no_actor;
    ActorHandle receiver = no_actor;
    Name name = Name::none;
    std::int64_t hp = 0;
    const Status* status = nullptr;
    bool past_life = false; // the caster has respawned since it applied the status that heals
};

} // namespace npcsim
