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

/// What an actor is: an NPC type with a profile, or a group of players, with every name looked up.
struct Role {
    const Definition* definition = nullptr;
    const Stats* stats = nullptr;
    const NpcType* npc = nullptr;
    const Profile* ai = nullptr;
    const PlayerGroup* players = nullptr;
    NpcKind kind = NpcKind::monster;

    // From here to `enemies`, `derive` works everything out from the rest.

    /// It has the classic states or bots and simple skills. Others look again every tick while they are busy.
    bool classic = true;
    /// It cannot be attacked.
    bool noncombatant = false;
    /// It stands and shells.
    bool shells = false;
    bool can_be_dormant = false;
    /// It picks a skill first, and then gets within that skill's range.
    bool plans = false;
    bool has_support_skill = false;
    bool loots = false;
    /// How far off a stranger can change what it does; -1 if none can.
    int aggro_radius = -1;
    /// How far it can attack a body of size 0.
    int reach = 0;
    int flee_percent = 0;
    FactionSet side = 0;
    FactionSet enemies = 0;

    /// Its row in the metrics: see `Content::subjects`.
    std::uint32_t subject = 0;
    /// For a wander of one and of two cells: how long the walk takes, and the walk with the pause after it.
    std::array<Ticks, 2> wander_walk{};
    std::array<Ticks, 2> wander_rest{};
    const Script* script = nullptr;
    const Faction* faction = nullptr;
    const Job* job = nullptr;
    const Party* party = nullptr;
    /// If it is an area: the skill that leaves it.
    const Skill* area = nullptr;
    std::vector<const Skill*> skills;
    std::vector<const DropGroup*> drops;

    void derive();

    [[nodiscard]] bool is_player() const { return players != nullptr; }
    [[nodiscard]] bool is(NpcKind wanted) const { return npc != nullptr && kind == wanted; }
    /// A harmful skill that lands on its user reaches as far as it spreads.
    [[nodiscard]] int range_of(const Skill& skill) const {
        if (!skill.simple && skill.target == SkillTarget::self) return skill.spread();
        return skill.range.value_or(stats->attack_range);
    }
};

/// A run of consecutive ids that start alike: a refresh point, or a group of players. Or, without ids, the
/// mould of NPCs that are made during a run.
struct Spawn {
    ActorId first = ActorId::none;
    std::uint32_t count = 0;
    const Role* role = nullptr;
    std::uint32_t scene = 0;
    Rect area; // it has an open cell
    Period respawn;
    Rect region{};
    std::vector<Cell> waypoints{};
    ActorId master = ActorId::none;
    Name spawn_template = Name::none;
    const Skill* skill = nullptr; // that makes NPCs from this mould
    std::string key{};            // "spawn.den", "players.raid"
};

} // namespace npcsim
