#pragma once

// The state and the intents of combat slots: the places in a ring round an actor.

#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"
#include "space/cell.hpp"

namespace npcsim {

/// An actor's place beside its target or its master. It changes only in the second half of a tick.
struct CombatSlot {
    static constexpr RecordKind record_kind = RecordKind::combat_slot;

    ActorId owner = ActorId::none; // the target or the master, in whose ring the slot is
    std::uint32_t number = 0;      // the `SlotHolder::key` of the slot held, or 0 for none
    Cell position;                 // the cell that the actor is to stand on

    Cell owner_cell; // `position` was chosen for this cell of the owner, and for `reach`
    std::int32_t reach = 0;
    bool no_clear_line = false; // no cell that the actor can reach has a clear line to the target

    [[nodiscard]] bool is_held() const { return number != 0; }

    static void fields(auto& self, auto&& field) {
        field(0, "berth_at", self.owner);
        field(1, "berth_slot", self.number);
        field(2, "berth_x", self.position.x);
        field(3, "berth_y", self.position.y);
        field(4, "berth_for_x", self.owner_cell.x);
        field(5, "berth_for_y", self.owner_cell.y);
        field(6, "berth_reach", self.reach);
        field(7, "berth_hopeless", self.no_clear_line);
    }
};

/// A taken slot in the ring round an actor. Attack slots count from 1, and defence slots follow them.
struct SlotHolder {
    static constexpr RecordKind record_kind = RecordKind::slot;

    std::uint32_t key = 0;
    ActorId holder = ActorId::none;

    static void fields(auto& self, auto&& field) { field(0, "holder", self.holder); }
};

/// A request for a place beside another actor.
struct SlotRequest {
    enum class Kind : std::uint8_t { attack_slot, defence_slot, firing_position };

    Kind kind = Kind::attack_slot;
    ActorHandle actor = no_actor;
    ActorHandle owner = no_actor;
    int reach = 0;
};

} // namespace npcsim
