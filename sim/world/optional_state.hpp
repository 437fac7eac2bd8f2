#pragma once

// The state that most actors never need, such as statuses, warm-ups and script variables. An actor gets this state on
// first use, so a world without those features does not pay for it.

#include "rules/combat_slots/state.hpp"
#include "rules/effects/state.hpp"
#include "rules/interactions/state.hpp"
#include "rules/pacing/state.hpp"
#include "rules/resources/state.hpp"
#include "rules/skills/state.hpp"
#include "rules/statuses/state.hpp"
#include "script/state.hpp"
#include "world/combat_lists.hpp"

namespace npcsim {

/// Where an NPC came from, and how it now differs from its refresh point.
struct Identity {
    static constexpr RecordKind record_kind = RecordKind::identity;

    Name spawn_template = Name::none; // only for a dynamic actor
    ActorId master = ActorId::none;
    std::uint32_t wave = 0;
    Name ai = Name::none;
    Name faction = Name::none;
    Name kind = Name::none;
    Name script = Name::none;
    bool changed = false; // the role has changed, and the state machine has yet to react
    bool despawned = false;
    bool past_life = false; // for an area: its caster has respawned since
    /// The corpse is gone, and the actor stays only as the source of areas and statuses that are still at work.
    bool corpse_removed = false;

    static void fields(auto& self, auto&& field) {
        field(0, "mould", self.spawn_template);
        field(1, "master", self.master);
        field(2, "wave", self.wave);
        field(3, "ai", self.ai);
        field(4, "faction", self.faction);
        field(5, "kind", self.kind);
        field(6, "script", self.script);
        field(7, "changed", self.changed);
        field(8, "despawned", self.despawned);
        field(9, "past_life", self.past_life);
        field(10, "corpse_removed", self.corpse_removed);
    }
};

/// What an NPC remembers during one fight.
struct Tactics {
    static constexpr RecordKind record_kind = RecordKind::tactics;

    Name plan = Name::none;
    Tick planned_until;
    Tick chase_began;
    bool anchored = false;
    Cell anchor; // where the NPC stood when the fight began
    ActorId taunter = ActorId::none;
    Tick taunted_until;
    Reason alarm = Reason::none; // why the NPC has an enemy that has not hurt it
    Tick paused_since;           // when the NPC became unable to act: see ai/npc/effort.hpp
    bool has_opened = false;     // the NPC has made the basic attack of `opens_with_basic_attack`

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
        field(9, "paused_since", self.paused_since);
        field(10, "has_opened", self.has_opened);
    }

    /// The time by which the NPC's effort clocks are set and read. It stands still during a pause.
    [[nodiscard]] Tick effort_time(Tick now) const { return paused_since ? paused_since : now; }
};

/// What an actor's AI remembers from one fight to the next.
struct AiMemory {
    static constexpr RecordKind record_kind = RecordKind::ai_memory;

    std::uint32_t waypoint = 0;          // counts from 1; 0 if none is chosen yet
    ActorId interaction = ActorId::none; // the actor that a player is on its way to
    Tick noticed;                        // when a bot saw the thing that it has yet to react to
    Tick deferred;                       // when the AI budget first deferred the pending decision
    Tick script_timer;
    bool script_is_new = false;
    std::uint32_t spawn_serial = 0;  // counts the actor's summons and areas, to give them ids
    std::uint32_t support_casts = 0; // how many of `ColdState::attacks` were support casts

    static void fields(auto& self, auto&& field) {
        field(0, "waypoint", self.waypoint);
        field(1, "errand", self.interaction);
        field(2, "noticed", self.noticed);
        field(3, "deferred", self.deferred);
        field(4, "script_timer", self.script_timer);
        field(5, "script_is_new", self.script_is_new);
        field(6, "made", self.spawn_serial);
        field(7, "aids", self.support_casts);
    }
};

struct OptionalState {
    Identity identity;
    Tactics tactics;
    CombatSlot combat_slot;
    AiMemory ai_memory;
    Warmup warmup;
    Rotation rotation;
    Remainders remainders;
    Pacing pacing;
    KeyedList<StatusInstance> statuses;
    KeyedList<StatusShare> status_shares;
    KeyedList<SlotHolder> slots;
    KeyedList<CastOrder> orders;
    KeyedList<ScriptVariable> script_variables;
    KeyedList<SeenEnemy> seen;
    KeyedList<Visitor> visitors;
    KeyedList<ResourcePool> pools;
    KeyedList<Charges> charges;
    KeyedList<ModifiedStat> modified_stats;
    KeyedList<ModifierOperand> modifier_operands;
    KeyedList<EntryMemory> entries;
    KeyedList<InFlight> in_flight;

    /// These call `visit` with a pointer to each member.
    static void each_record(auto&& visit) {
        visit(&OptionalState::identity);
        visit(&OptionalState::tactics);
        visit(&OptionalState::combat_slot);
        visit(&OptionalState::ai_memory);
        visit(&OptionalState::warmup);
        visit(&OptionalState::rotation);
        visit(&OptionalState::remainders);
        visit(&OptionalState::pacing);
    }
    static void each_list(auto&& visit) {
        visit(&OptionalState::statuses);
        visit(&OptionalState::status_shares);
        visit(&OptionalState::slots);
        visit(&OptionalState::orders);
        visit(&OptionalState::script_variables);
        visit(&OptionalState::seen);
        visit(&OptionalState::visitors);
        visit(&OptionalState::pools);
        visit(&OptionalState::charges);
        visit(&OptionalState::modified_stats);
        visit(&OptionalState::modifier_operands);
        visit(&OptionalState::entries);
        visit(&OptionalState::in_flight);
    }

    /// Resets all of the state, and keeps the lists' memory.
    void clear() {
        each_record([&](auto record) { this->*record = {}; });
        each_list([&](auto list) { (this->*list).clear(); });
    }
};

} // namespace npcsim
