#pragma once

#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"

namespace npcsim {

/// Who applied a status, and how. For damage and healing over time, this decides the credit and the hate.
struct EffectSource {
    ActorId id = ActorId::none;
    Name skill = Name::none; // kept only if the skill's `hate_percent` changes the hate that the status earns
    bool past_life = false;  // the source has respawned since

    bool operator==(const EffectSource&) const = default;
};

/// A status on an actor. It is active while `until` is in the future.
struct StatusInstance {
    static constexpr RecordKind record_kind = RecordKind::status;

    Name key = Name::none;
    Tick since;
    Tick until;
    std::uint32_t stacks = 0;
    std::uint32_t pulses = 0;
    /// The `EffectSource` of the latest application. It owns all of the status that no `StatusShare` claims.
    ActorId source = ActorId::none;
    Name skill = Name::none;
    bool past_life = false;

    static void fields(auto& self, auto&& field) {
        field(0, "since", self.since);
        field(1, "until", self.until);
        field(2, "stacks", self.stacks);
        field(3, "pulses", self.pulses);
        field(4, "source", self.source);
        field(5, "skill", self.skill);
        field(6, "past_life", self.past_life);
    }
};

/// The part of a damage or heal status that an earlier source applied, before another source stacked or extended it.
/// A status with a single source has no shares.
struct StatusShare {
    static constexpr RecordKind record_kind = RecordKind::status_share;

    std::uint32_t key = 0; // rises with each new share, so the oldest comes first
    Name status = Name::none;
    std::uint32_t stacks = 0; // with `stacking = "stack"`: the source's stacks
    Tick until;               // with `stacking = "extend"`: when the source's time ends, and the next share's begins
    ActorId source = ActorId::none;
    Name skill = Name::none;
    bool past_life = false;

    static void fields(auto& self, auto&& field) {
        field(0, "status", self.status);
        field(1, "stacks", self.stacks);
        field(2, "until", self.until);
        field(3, "source", self.source);
        field(4, "skill", self.skill);
        field(5, "past_life", self.past_life);
    }
};

} // namespace npcsim
