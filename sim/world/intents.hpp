#pragma once

#include "content/skill.hpp"
#include "world/items.hpp"

#include <vector>

namespace npcsim {

struct Blow {
    Slot attacker = no_slot;
    Slot victim = no_slot;
    const Skill* skill = nullptr;
    std::int64_t damage = 0; // 0: a miss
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
};

/// How the rules tell an AI what happened. They never set a state themselves.
struct Notice {
    enum class Kind : std::uint8_t { hurt, made_kill };

    Kind kind = Kind::hurt;
    Slot slot = no_slot;
    Slot other = no_slot;
};

} // namespace npcsim
