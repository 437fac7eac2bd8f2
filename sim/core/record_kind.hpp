#pragma once

#include "core/words.hpp"

#include <cstdint>

namespace npcsim {

/// The kinds of record that make up the state. The numbers are hashed, so new kinds go at the end.
enum class RecordKind : std::uint8_t {
    actor,
    cold_state,
    hate,
    credit,
    cooldown,
    ignore,
    item,
    scene,
    identity,
    tactics,
    combat_slot,
    ai_memory,
    warmup,
    status,
    slot,
    order,
    script_variable,
    seen,
    visitor,
    trigger,
    variable,
    deaths,
    presence,
    status_share,
    rotation,
    remainders,
    resource,
    charges,
    stat,
    modifier,
    entry,
    in_flight,
    pacing,
};
/// Recordings hold these names, so they stay as they are when the code renames a record.
constexpr auto words_for(RecordKind) {
    return words("actor", "details", "hate", "credit", "cooldown", "shun", "item", "scene", "identity", "tactics",
                 "berth", "routine", "warmup", "status", "slot", "order", "memory", "seen", "guest", "trigger",
                 "variable", "deaths", "presence", "status_share", "rotation", "remainders", "resource", "charges",
                 "stat", "modifier", "entry", "in_flight", "pacing");
}

} // namespace npcsim
