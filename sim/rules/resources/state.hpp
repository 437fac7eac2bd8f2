#pragma once

#include "core/fields.hpp"
#include "core/record_kind.hpp"

namespace npcsim {

/// What an actor has of one resource. A pool that is empty and at rest has no record.
struct ResourcePool {
    static constexpr RecordKind record_kind = RecordKind::resource;

    Name key = Name::none;
    std::int32_t amount = 0;
    Tick regen_due; // unset while regeneration could change nothing
    std::int32_t remainder = 0;

    static void fields(auto& self, auto&& field) {
        field(0, "amount", self.amount);
        field(1, "regen_due", self.regen_due);
        field(2, "remainder_us", self.remainder);
    }
};

} // namespace npcsim
