#pragma once

// The state that the world keeps for an NPC's script, since Lua itself keeps nothing between calls.

#include "content/script.hpp"
#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"
#include "rules/combat/state.hpp"
#include "rules/effects/state.hpp"

namespace npcsim {

/// A variable of an NPC's script.
struct ScriptVariable {
    static constexpr RecordKind record_kind = RecordKind::script_variable;

    Name key = Name::none;
    std::int64_t value = 0;
    std::int64_t name_check = 0; // tells apart names that hash alike: see script/variables.hpp

    static void fields(auto& self, auto&& field) {
        field(0, "value", self.value);
        field(1, "name_check", self.name_check);
    }
};

/// An enemy for which the script has had `on_sight_in`, and not yet `on_sight_out`.
struct SeenEnemy {
    static constexpr RecordKind record_kind = RecordKind::seen;

    ActorId key = ActorId::none;
    Tick since;

    static void fields(auto& self, auto&& field) { field(0, "since", self.since); }
};

/// A queued call to an NPC's script.
struct ScriptCall {
    Hook hook = Hook::init;
    ActorHandle handle = no_actor;
    ActorId other = ActorId::none;
    ActorId ally = ActorId::none;
    Name skill = Name::none;
    Delivery delivery = Delivery::direct;
    std::int64_t damage = 0;
    bool past_life = false; // `other` caused the damage in a past life
};

} // namespace npcsim
