#pragma once

// The state that only the features beyond the classic rules need. An actor gets it on first use, so a world
// without those features pays for none of it.

#include "world/lists.hpp"

namespace npcsim {

/// Where an NPC came from, and how it now differs from its refresh point.
struct Identity {
    static constexpr Part part = Part::identity;

    Name mould = Name::none; // only for one made during the run
    ActorId master = ActorId::none;
    std::uint32_t wave = 0;
    Name ai = Name::none;
    Name faction = Name::none;
    Name kind = Name::none;
    Name script = Name::none;
    bool changed = false; // and its machine has yet to catch up
    bool despawned = false;

    static void fields(auto& self, auto&& field) {
        field(0, "mould", self.mould);
        field(1, "master", self.master);
        field(2, "wave", self.wave);
        field(3, "ai", self.ai);
        field(4, "faction", self.faction);
        field(5, "kind", self.kind);
        field(6, "script", self.script);
        field(7, "changed", self.changed);
        field(8, "despawned", self.despawned);
    }
};

/// What an NPC keeps in mind during one fight.
struct Tactics {
    static constexpr Part part = Part::tactics;

    Name plan = Name::none;
    Tick planned_until;
    Tick chase_began;
    bool anchored = false;
    Cell anchor; // where it was when the fight began
    ActorId taunter = ActorId::none;
    Tick taunted_until;
    Reason alarm = Reason::none; // why it has an enemy that has not hurt it

    static void fields(auto& self, auto&& field) {
        field(0, "plan", self.plan);
        field(1, "planned_until", self.planned_until);
        field(2, "chase_began", self.chase_began);
        field(3, "anchored", self.anchored);
        field(4, "anchor_x", self.anchor.x);
        field(5, "anchor_y", self.anchor.y);
        field(6, "taunter", self.taunter);
        field(7, "taunted_until", self.taunted_until);
        field(8, "alarm", self.alarm);
    }
};

/// Its place about its target or its master. This changes only in the second half of a tick.
struct Berth {
    static constexpr Part part = Part::berth;

    ActorId owner = ActorId::none;
    std::uint32_t slot = 0; // as `SlotHolder::key`; 0: it holds none
    Cell stand;
    Cell owner_cell; // with `reach`, what `stand` was chosen for
    std::int32_t reach = 0;
    bool hopeless = false; // no cell that it can get to has a clear line

    static void fields(auto& self, auto&& field) {
        field(0, "berth_at", self.owner);
        field(1, "berth_slot", self.slot);
        field(2, "berth_x", self.stand.x);
        field(3, "berth_y", self.stand.y);
        field(4, "berth_for_x", self.owner_cell.x);
        field(5, "berth_for_y", self.owner_cell.y);
        field(6, "berth_reach", self.reach);
        field(7, "berth_hopeless", self.hopeless);
    }
};

/// What outlasts a fight.
struct Routine {
    static constexpr Part part = Part::routine;

    std::uint32_t waypoint = 0;     // from 1; 0: none chosen yet
    ActorId errand = ActorId::none; // whom a player is on its way to
    Tick noticed;                   // when a bot saw what it has yet to react to
    Tick deferred;                  // when the AI budget first left it out
    Tick script_timer;
    bool script_is_new = false;
    std::uint32_t made = 0; // summons and areas, to number them
    std::uint32_t aids = 0; // those of `Details::attacks` that were no attack

    static void fields(auto& self, auto&& field) {
        field(0, "waypoint", self.waypoint);
        field(1, "errand", self.errand);
        field(2, "noticed", self.noticed);
        field(3, "deferred", self.deferred);
        field(4, "script_timer", self.script_timer);
        field(5, "script_is_new", self.script_is_new);
        field(6, "made", self.made);
        field(7, "aids", self.aids);
    }
};

/// A skill that is on its way until `lands`. An area keeps the one that left it, never to land.
struct Warmup {
    static constexpr Part part = Part::warmup;

    Name skill = Name::none;
    ActorId target = ActorId::none;
    Cell cell;
    Tick began;
    Tick lands;

    static void fields(auto& self, auto&& field) {
        field(0, "warmup_skill", self.skill);
        field(1, "warmup_target", self.target);
        field(2, "warmup_x", self.cell.x);
        field(3, "warmup_y", self.cell.y);
        field(4, "warmup_began", self.began);
        field(5, "warmup_lands", self.lands);
    }
};

/// A status that an actor is under. It holds while `until` is in the future.
struct Dose {
    static constexpr Part part = Part::status;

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

/// One of the slots round an actor that is taken. Attack slots count from 1, and defence slots follow them.
struct SlotHolder {
    static constexpr Part part = Part::slot;

    std::uint32_t key = 0;
    ActorId holder = ActorId::none;

    static void fields(auto& self, auto&& field) { field(0, "holder", self.holder); }
};

/// A cast that a trigger, a script or a command has asked of an NPC.
struct CastOrder {
    static constexpr Part part = Part::order;

    std::uint32_t key = 0; // its place in the queue
    Name skill = Name::none;
    ActorId target = ActorId::none;
    bool at_cell = false;
    Cell cell;

    static void fields(auto& self, auto&& field) {
        field(0, "skill", self.skill);
        field(1, "target", self.target);
        field(2, "at_cell", self.at_cell);
        field(3, "x", self.cell.x);
        field(4, "y", self.cell.y);
    }
};

/// A variable of an NPC's script.
struct Memory {
    static constexpr Part part = Part::memory;

    Name key = Name::none;
    std::int64_t value = 0;

    static void fields(auto& self, auto&& field) { field(0, "value", self.value); }
};

/// Somebody that is about: an enemy that a script has heard of, or a service NPC's guest.
template <Part Kind> struct Company {
    static constexpr Part part = Kind;

    ActorId key = ActorId::none;
    Tick since;

    static void fields(auto& self, auto&& field) { field(0, "since", self.since); }
};

struct Extras {
    Identity identity;
    Tactics tactics;
    Berth berth;
    Routine routine;
    Warmup warmup;
    KeyedList<Dose> statuses;
    KeyedList<SlotHolder> slots;
    KeyedList<CastOrder> orders;
    KeyedList<Memory> memory;
    KeyedList<Company<Part::seen>> seen;
    KeyedList<Company<Part::guest>> guests;

    /// These call `visit` with a pointer to each member.
    static void each_record(auto&& visit) {
        visit(&Extras::identity);
        visit(&Extras::tactics);
        visit(&Extras::berth);
        visit(&Extras::routine);
        visit(&Extras::warmup);
    }
    static void each_list(auto&& visit) {
        visit(&Extras::statuses);
        visit(&Extras::slots);
        visit(&Extras::orders);
        visit(&Extras::memory);
        visit(&Extras::seen);
        visit(&Extras::guests);
    }
};

} // namespace npcsim
