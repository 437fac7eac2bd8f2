#pragma once

// The entries of an actor's hate list and ignore list.

#include "core/ids.hpp"
#include "core/keyed_list.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"

namespace npcsim {

struct HateEntry {
    static constexpr RecordKind record_kind = RecordKind::hate;

    ActorId key = ActorId::none; // the enemy
    std::uint32_t order = 0;     // the order of entering the list, lowest first
    std::int64_t hate = 0;

    ActorHandle handle = no_actor;

    static void fields(auto& self, auto&& field) {
        field(0, "hate", self.hate);
        field(1, "order", self.order);
    }
};
/// Most fighters hate only one enemy.
template <> inline constexpr std::uint32_t local_entries<HateEntry> = 1;

/// An enemy that a chase failed to catch, or that had an evade reset, and that has not moved since.
struct IgnoreEntry {
    static constexpr RecordKind record_kind = RecordKind::ignore;

    ActorId key = ActorId::none;
    Tick since;

    ActorHandle handle = no_actor;

    static void fields(auto& self, auto&& field) { field(0, "since", self.since); }
};

} // namespace npcsim
