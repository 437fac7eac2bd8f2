#pragma once

// The state that a scene keeps for its triggers.

#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"

namespace npcsim {

struct TriggerState {
    static constexpr RecordKind record_kind = RecordKind::trigger;

    Name key = Name::none;
    std::uint32_t fired = 0;
    Tick last_fired;
    bool holding = false; // the conditions have held ever since the trigger fired
    std::int32_t remainder = 0;

    static void fields(auto& self, auto&& field) {
        field(0, "fired", self.fired);
        field(1, "last_fired", self.last_fired);
        field(2, "holding", self.holding);
        field(3, "remainder_us", self.remainder);
    }
};

struct Variable {
    static constexpr RecordKind record_kind = RecordKind::variable;

    Name key = Name::none;
    std::int64_t value = 0;
    std::int64_t name_check = 0; // tells apart names that hash alike: see script/variables.hpp

    static void fields(auto& self, auto&& field) {
        field(0, "value", self.value);
        field(1, "name_check", self.name_check);
    }
};

/// The number of deaths of an NPC type. It is kept only for the types that a trigger counts.
struct DeathCount {
    static constexpr RecordKind record_kind = RecordKind::deaths;

    std::uint32_t key = 0;
    std::int64_t count = 0;

    static void fields(auto& self, auto&& field) { field(0, "count", self.count); }
};

/// Records that a player is inside the area of a condition. The key is the condition's name.
struct Presence {
    static constexpr RecordKind record_kind = RecordKind::presence;

    Name key = Name::none;
    bool inside = false;

    static void fields(auto& self, auto&& field) { field(0, "inside", self.inside); }
};

} // namespace npcsim
