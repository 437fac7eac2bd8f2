#pragma once

#include "content/actor_types.hpp"
#include "content/drops.hpp"
#include "content/profile.hpp"
#include "content/skill.hpp"
#include "core/ids.hpp"

#include <array>
#include <vector>

namespace npcsim {

/// What an actor is: an NPC type with a profile, or a group of players, with every name looked up.
struct Role {
    const Definition* definition = nullptr;
    const Stats* stats = nullptr;
    const NpcType* npc = nullptr;
    const Profile* ai = nullptr;
    const PlayerGroup* players = nullptr;
    const Job* job = nullptr;
    std::vector<const Skill*> skills;
    std::vector<const DropGroup*> drops;

    /// Its row in the metrics: see `Content::subjects`.
    std::uint32_t subject = 0;
    /// How far off a stranger can make it start a fight; -1 if none can.
    int lookout = -1;
    /// For a wander of one and of two cells: how long the walk takes, and the walk with the pause after it.
    std::array<Ticks, 2> wander_walk{};
    std::array<Ticks, 2> wander_rest{};

    [[nodiscard]] bool is_player() const { return players != nullptr; }
    [[nodiscard]] bool is(NpcKind kind) const { return npc != nullptr && npc->kind == kind; }
    [[nodiscard]] int range_of(const Skill& skill) const { return skill.range.value_or(stats->attack_range); }
};

/// A run of consecutive ids that start alike: a refresh point, or a group of players.
struct Spawn {
    ActorId first = ActorId::none;
    std::uint32_t count = 0;
    const Role* role = nullptr;
    std::uint32_t scene = 0;
    Rect area; // it has an open cell
    Period respawn;
};

} // namespace npcsim
