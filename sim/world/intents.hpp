#pragma once

#include "content/trigger.hpp"
#include "world/items.hpp"

#include <vector>

namespace npcsim {

enum class Delivery : std::uint8_t { direct, area, over_time };
constexpr auto words_for(Delivery) { return words("direct", "area", "over_time"); }

struct Blow {
    Slot attacker = no_slot; // for an area or a status: who caused it, who may be dead by now
    Slot victim = no_slot;
    const Skill* skill = nullptr;
    std::int64_t damage = 0; // 0: a miss
    Name name = Name::none;  // of the skill or status
    Delivery delivery = Delivery::direct;
};

struct Step {
    Slot slot = no_slot;
    Cell to;
};

struct Recovery {
    Slot slot = no_slot;
    std::int32_t hp = 0;
};

struct Pickup {
    Slot slot = no_slot;
    Items::Place item = 0;
};

/// A heal, a status or both, for an ally.
struct Aid {
    Slot giver = no_slot;
    Slot receiver = no_slot;
    Name name = Name::none;
    std::int64_t hp = 0;
    const Status* status = nullptr;
};

/// A use of a skill.
struct Cast {
    Slot user = no_slot;
    const Skill* skill = nullptr;
    Cell cell;
    Slot target = no_slot;
    Tick began;
};

/// A wish for a place about another actor.
struct Claim {
    enum class Kind : std::uint8_t { attack_slot, defence_slot, firing_position };

    Kind kind = Kind::attack_slot;
    Slot slot = no_slot;
    Slot owner = no_slot;
    int reach = 0;
};

/// A player's dealing with a peaceful NPC.
struct Errand {
    Slot player = no_slot;
    Slot npc = no_slot;
};

/// What actors decided in the first half of a tick, to land in the second. Actors decide in the order of
/// their ids, so each list is in that order already.
struct Intents {
    std::vector<Slot> new_targets;
    std::vector<Recovery> recoveries;
    std::vector<Blow> blows;
    std::vector<Slot> expiries;
    std::vector<Step> steps;
    std::vector<Pickup> pickups;
    std::vector<Slot> drops;
    std::vector<Slot> recycles;
    std::vector<Slot> births;

    // The classic rules make none of these.
    std::vector<Slot> renewals;
    std::vector<Aid> aids;
    std::vector<Cast> warmups;
    std::vector<Claim> claims;
    std::vector<Errand> errands;
    std::vector<Cast> conjurings;
    std::vector<Deed> deeds;
    std::vector<Slot> removals;

    /// Calls `visit` with each list that a living actor's decision can add to.
    void each_decided(auto&& visit) {
        visit(new_targets), visit(recoveries), visit(blows), visit(steps);
        visit(renewals), visit(aids), visit(warmups), visit(claims), visit(conjurings);
    }
};

/// How the rules tell an AI what happened. They never set a state themselves.
struct Notice {
    enum class Kind : std::uint8_t { hurt, made_kill, ally_hurt, master_hurt };

    Kind kind = Kind::hurt;
    Slot slot = no_slot;
    Slot other = no_slot; // the attacker, or the victim of the kill
    Slot ally = no_slot;
};

/// A call that is due to an NPC's script.
struct Cue {
    Hook hook = Hook::init;
    Slot slot = no_slot;
    ActorId other = ActorId::none;
    ActorId ally = ActorId::none;
    Name skill = Name::none;
    Delivery delivery = Delivery::direct;
    std::int64_t damage = 0;
};

} // namespace npcsim
