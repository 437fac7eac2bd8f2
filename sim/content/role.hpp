#pragma once

#include "content/actor_types.hpp"
#include "content/drops.hpp"
#include "content/faction.hpp"
#include "content/profile.hpp"
#include "content/script.hpp"
#include "content/skill.hpp"
#include "core/arithmetic.hpp"

#include <array>

namespace npcsim {

/// The players that share a target, tanks first and then by id.
struct Party {
    std::string name;
    std::vector<ActorId> members;
};

/// What an actor is: an NPC type with a profile, or a player group, with every name resolved. Actors share roles.
struct Role {
    const Definition* definition = nullptr;
    const Stats* stats = nullptr;
    const NpcType* npc = nullptr;
    const Profile* ai = nullptr;
    const PlayerGroup* players = nullptr;
    NpcKind kind = NpcKind::monster;

    // `derive` computes the members from here to `enemies`.

    /// The actor cannot be attacked.
    bool noncombatant = false;
    /// The actor stands still and fires shells.
    bool shells = false;
    bool can_be_dormant = false;
    /// The NPC picks a skill first, and then moves into that skill's range.
    bool plans = false;
    bool has_support_skill = false;
    bool loots = false;
    /// The distance within which a new enemy can change what the actor does, or -1 if none can.
    int aggro_radius = -1;
    /// The longest range at which the actor can attack a target of size 0.
    int reach = 0;
    int flee_percent = 0;
    FactionSet side = 0;
    FactionSet enemies = 0;

    /// The role's row in the metrics: see `Content::subjects`.
    std::uint32_t subject = 0;
    /// For a wander of one cell and of two: the time of the walk, and the time of the walk plus the pause after it.
    std::array<Ticks, 2> wander_walk{};
    std::array<Ticks, 2> wander_rest{};
    const Script* script = nullptr;
    const Faction* faction = nullptr;
    const Job* job = nullptr;
    const Party* party = nullptr;
    /// For an area, the skill that creates it.
    const Skill* area = nullptr;
    std::vector<const Skill*> skills;
    std::vector<const DropGroup*> drops;

    void derive();

    [[nodiscard]] bool is_player() const { return players != nullptr; }
    [[nodiscard]] bool is(NpcKind wanted) const { return npc != nullptr && kind == wanted; }
    /// The range of a skill for this role. A harmful skill that is centred on its caster reaches as far as its radius.
    [[nodiscard]] int range_of(const Skill& skill) const {
        if (skill.target == SkillTarget::self) return skill.spread();
        return skill.range.value_or(stats->attack_range);
    }
};

/// A block of consecutive ids that spawn alike: a refresh point, or a player group. A spawn without ids is a spawn
/// template, from which dynamic actors are created at run time.
struct Spawn {
    ActorId first = ActorId::none;
    std::uint32_t count = 0;
    const Role* role = nullptr;
    std::uint32_t scene = 0;
    Rect area; // has at least one open cell
    Period respawn;
    Rect region{};
    std::vector<Cell> waypoints{};
    ActorId master = ActorId::none;
    Name spawn_template = Name::none;
    const Skill* skill = nullptr; // the skill that spawns NPCs from this template
    std::string key{};            // "spawn.den", "players.raid"
};

} // namespace npcsim
