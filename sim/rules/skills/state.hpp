#pragma once

// The state and the intents of using a skill.

#include "content/skill.hpp"
#include "core/record_kind.hpp"
#include "space/shape.hpp"

namespace npcsim {

struct Cooldown {
    static constexpr RecordKind record_kind = RecordKind::cooldown;

    Name key = Name::none;
    Tick ready;
    Tick began; // only for a skill with `keeps_start`
    std::int32_t remainder = 0;

    static void fields(auto& self, auto&& field) {
        field(0, "ready", self.ready);
        field(1, "began", self.began);
        field(2, "remainder_us", self.remainder);
    }
};

/// The store of a skill with several charges. A full store has no record.
struct Charges {
    static constexpr RecordKind record_kind = RecordKind::charges;

    Name key = Name::none;
    std::int32_t left = 0;
    std::int32_t max = 0;
    Tick next; // when the next charge comes back
    std::int32_t cooldown_ms = 0;
    std::int32_t remainder = 0;

    static void fields(auto& self, auto&& field) {
        field(0, "left", self.left);
        field(1, "max", self.max);
        field(2, "next", self.next);
        field(3, "cooldown_ms", self.cooldown_ms);
        field(4, "remainder_us", self.remainder);
    }
};

/// What an actor keeps for its turns and its priority list.
struct Rotation {
    static constexpr RecordKind record_kind = RecordKind::rotation;

    std::uint32_t turns = 0; // numbers the turns, for the entries' dice
    Tick turn_ends;          // set while the actor waits through a turn in which an entry's dice have failed
    Tick swing_ready;        // the timer of the basic attack, with `auto_attack`
    Tick locked_until;       // an interrupt or a skill's `lock_ms` forbids skills until then
    Tick fight_began;        // kept only if a formula reads `fight_ms`
    std::uint32_t rolls = 0; // numbers the dice of the actor's statuses and reactions
    bool is_new = false;     // the entries for a spawn have yet to be tried

    static void fields(auto& self, auto&& field) {
        field(0, "turns", self.turns);
        field(1, "turn_ends", self.turn_ends);
        field(2, "swing_ready", self.swing_ready);
        field(3, "locked_until", self.locked_until);
        field(4, "fight_began", self.fight_began);
        field(5, "status_rolls", self.rolls);
        field(6, "has_just_spawned", self.is_new);
    }
};

/// What an actor remembers of a priority entry that is off turn, or that a bot must react to.
struct EntryMemory {
    static constexpr RecordKind record_kind = RecordKind::entry;

    Name key = Name::none;
    Tick since;              // when the entry's conditions came true; unset while they are false
    std::uint32_t times = 0; // how often they have stopped being true, which numbers the entry's dice

    static void fields(auto& self, auto&& field) {
        field(0, "since", self.since);
        field(1, "times", self.times);
    }
};

/// With `rules.exact_timers`: by how many microseconds rounding to ticks has lengthened each running timer.
struct Remainders {
    static constexpr RecordKind record_kind = RecordKind::remainders;

    std::int32_t attack = 0;
    std::int32_t swing = 0;
    std::int32_t step = 0;
    std::int32_t regen = 0;
    std::int32_t rest = 0;

    static void fields(auto& self, auto&& field) {
        field(0, "attack_remainder_us", self.attack);
        field(1, "swing_remainder_us", self.swing);
        field(2, "step_remainder_us", self.step);
        field(3, "regen_remainder_us", self.regen);
        field(4, "rest_remainder_us", self.rest);
    }
};

/// A skill that is warming up until `lands`, and is then channelled until `channel_ends`, if that is set.
/// An area keeps the warm-up that created it, with `lands` set to `never`.
struct Warmup {
    static constexpr RecordKind record_kind = RecordKind::warmup;

    Name skill = Name::none;
    ActorId target = ActorId::none;
    Cell cell;
    Tick began;
    Tick lands;
    /// The cast was ordered, and so had no range check. To keep old hashes, this is set only where the landing could
    /// not otherwise tell: an NPC never chooses a skill that is not among its own.
    bool ordered = false;
    bool target_lost = false; // the target is back after dying or leaving, or is no longer an ally
    Tick channel_ends{};
    std::int32_t pulse_ms = 0;
    std::uint32_t pulses = 0;
    // These hold what a formula came to. They are 0 where the key is a plain number.
    std::int32_t radius = 0;
    std::int32_t area_life_ms = 0;
    // A cone's angle, its tip, and the actor's facing for a cone that is aimed at its own tip.
    std::int32_t arc = 0;
    Cell origin{};
    Direction facing = 0;
    // With `rules.exact_timers`: by how many microseconds rounding to ticks delays the channel's start, and `ends`.
    std::int32_t channel_late_us = 0;
    std::int32_t end_late_us = 0;

    [[nodiscard]] Tick ends() const { return std::max(lands, channel_ends); }

    [[nodiscard]] std::int64_t life_ms(const Effect& area) const {
        return area.life->formula != nullptr ? area_life_ms : area.life->constant;
    }

    /// The cells that the skill will harm. For an area, `area` is the effect that has created it.
    [[nodiscard]] Shape shape(const Skill& of, const Effect* area) const {
        const int cells = std::min(radius, max_radius) + (area != nullptr ? *area->radius : of.spread()).constant;
        return arc > 0 ? cone(origin, cells, cell, facing, arc) : Shape(cell, cells);
    }

    static void fields(auto& self, auto&& field) {
        field(0, "warmup_skill", self.skill);
        field(1, "warmup_target", self.target);
        field(2, "warmup_x", self.cell.x);
        field(3, "warmup_y", self.cell.y);
        field(4, "warmup_began", self.began);
        field(5, "warmup_lands", self.lands);
        field(6, "warmup_ordered", self.ordered);
        field(7, "warmup_target_lost", self.target_lost);
        field(8, "channel_ends", self.channel_ends);
        field(9, "channel_pulse_ms", self.pulse_ms);
        field(10, "channel_pulses", self.pulses);
        field(11, "warmup_radius", self.radius);
        field(12, "area_life_ms", self.area_life_ms);
        field(13, "warmup_arc", self.arc);
        field(14, "warmup_from_x", self.origin.x);
        field(15, "warmup_from_y", self.origin.y);
        field(16, "warmup_facing", self.facing);
        field(17, "channel_remainder_us", self.channel_late_us);
        field(18, "warmup_remainder_us", self.end_late_us);
    }
};

/// A cast that a trigger, a script or a command has ordered an NPC to make.
struct CastOrder {
    static constexpr RecordKind record_kind = RecordKind::order;

    std::uint32_t key = 0; // the order's place in the queue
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

/// One use of a skill.
struct SkillCast {
    ActorHandle user = no_actor;
    const Skill* skill = nullptr;
    Cell cell;
    ActorHandle target = no_actor;
    Tick began;
    bool ordered = false; // the cast carries out a `CastOrder`
    std::int32_t warmup_ms = 0;
    std::int32_t channel_ms = 0;
    std::int32_t late_us = 0; // see `Turn::late_us`
};

} // namespace npcsim
