#pragma once

// The state and the intents of using a skill.

#include "content/skill.hpp"
#include "core/record_kind.hpp"

namespace npcsim {

struct Cooldown {
    static constexpr RecordKind record_kind = RecordKind::cooldown;

    Name key = Name::none;
    Tick ready;

    static void fields(auto& self, auto&& field) { field(0, "ready", self.ready); }
};

/// A skill that is warming up until `lands`. An area keeps the warm-up that created it, with `lands` set to `never`.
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

    static void fields(auto& self, auto&& field) {
        field(0, "warmup_skill", self.skill);
        field(1, "warmup_target", self.target);
        field(2, "warmup_x", self.cell.x);
        field(3, "warmup_y", self.cell.y);
        field(4, "warmup_began", self.began);
        field(5, "warmup_lands", self.lands);
        field(6, "warmup_ordered", self.ordered);
        field(7, "warmup_target_lost", self.target_lost);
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
};

} // namespace npcsim
