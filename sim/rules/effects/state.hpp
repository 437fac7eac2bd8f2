#pragma once

// The state and the intents of effects.

#include "content/skill.hpp"
#include "core/fields.hpp"
#include "core/record_kind.hpp"
#include "space/cell.hpp"

namespace npcsim {

enum class Delivery : std::uint8_t { direct, area, over_time };
constexpr auto words_for(Delivery) { return words("direct", "area", "over_time"); }

/// An effect that has been rolled for one receiver, and is about to be applied.
struct Impact {
    ActorHandle source = no_actor; // it may be dead by now
    ActorHandle receiver = no_actor;
    const Effect* effect = nullptr;
    const Skill* skill = nullptr;
    /// By the action: the damage, healing, hate, resource, stacks, count, cells or radius, or the time of a lockout or
    /// a taunt.
    std::int64_t amount = 0;
    /// The time of a status or an area, the `max` of a summon, or the `hate_percent` of damage.
    std::int32_t detail = 0;
    std::int32_t last_damage = 0; // of the damage effect before this one, for a status's formulas
    Name name = Name::none;       // of the skill or status, for events
    Name outcome = Name::none;    // none: a plain hit or miss
    Cell cell{};                  // where a summon or an area goes, or where the other party stood
    Tick began{};
    Ticks delay{}; // above 0, the impact is put in flight instead
    Delivery delivery = Delivery::direct;
    bool hits = true;
    bool past_life = false; // the source has respawned since it caused this
    std::uint8_t depth = 0; // how many reactions and casts have led here
};

/// An `Impact` that is on its way to the actor that holds this record.
struct InFlight {
    static constexpr RecordKind record_kind = RecordKind::in_flight;

    std::uint32_t key = 0; // rises with each new one, so they land in the order in which they were rolled
    Tick lands;
    ActorId source = ActorId::none;
    std::uint32_t source_life = 0;
    Name effect = Name::none;
    Name skill = Name::none;
    std::int64_t amount = 0;
    std::int32_t detail = 0;
    std::int32_t last_damage = 0;
    Name outcome = Name::none;
    bool misses = false;
    Cell cell;
    Tick began;
    std::uint8_t depth = 0;

    static void fields(auto& self, auto&& field) {
        field(0, "lands", self.lands);
        field(1, "source", self.source);
        field(2, "source_life", self.source_life);
        field(3, "effect", self.effect);
        field(4, "skill", self.skill);
        field(5, "amount", self.amount);
        field(6, "detail", self.detail);
        field(7, "last_damage", self.last_damage);
        field(8, "outcome", self.outcome);
        field(9, "misses", self.misses);
        field(10, "x", self.cell.x);
        field(11, "y", self.cell.y);
        field(12, "began", self.began);
        field(13, "depth", self.depth);
    }
};

} // namespace npcsim
