#pragma once

#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"

namespace npcsim {

/// A status on an actor. It is active while `until` is in the future.
struct StatusInstance {
    static constexpr RecordKind record_kind = RecordKind::status;

    Name key = Name::none;
    Tick since;
    Tick until;
    std::uint32_t stacks = 0;
    std::uint32_t pulses = 0;
    ActorId source = ActorId::none;

    static void fields(auto& self, auto&& field) {
        field(0, "since", self.since);
        field(1, "until", self.until);
        field(2, "stacks", self.stacks);
        field(3, "pulses", self.pulses);
        field(4, "source", self.source);
    }
};

} // namespace npcsim
