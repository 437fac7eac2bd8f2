#pragma once

#include "content/actor_types.hpp"
#include "content/drops.hpp"
#include "content/faction.hpp"
#include "content/profile.hpp"
#include "content/script.hpp"
#include "content/skill.hpp"
#include "core/arithmetic.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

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
    const Loadout* loadout = nullptr;
    std::span<const Real> values; // by slot: see stat_sheet.hpp
    /// Set only in the copy that a scene makes for an actor under modifiers: the role that it is a copy of.
    const Role* original = nullptr;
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
    /// The actor has a basic attack, or a skill that harms enemies without one.
    bool fights = false;
    bool loots = false;
    bool has_square_ranges = false;
    /// The role uses none of the features that `try_routine_visit` leaves out.
    bool has_routine_visits = false;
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
    /// For an area, the effect that creates it.
    const Effect* area = nullptr;
    std::vector<const DropGroup*> drops;

    void derive(Millis tick_length);

    [[nodiscard]] const Role& unmodified() const { return original != nullptr ? *original : *this; }

    /// Works out a key that says how far a skill reaches. Its formula reads only keys, stats and the skill's values.
    [[nodiscard]] int cells_of(const Amount& amount, const Skill& skill) const {
        return amount.formula == nullptr ? amount.constant : evaluate_cells(amount, skill);
    }
    [[nodiscard]] int evaluate_cells(const Amount& amount, const Skill& skill) const;

    /// Whether `to` is within a range of this role, from `from`.
    [[nodiscard]] bool is_in_range(Cell from, Cell to, int range) const {
        return has_square_ranges ? std::max(std::abs(from.x - to.x), std::abs(from.y - to.y)) <= range
                                 : within(from, to, range);
    }

    [[nodiscard]] bool is_player() const { return players != nullptr; }
    [[nodiscard]] bool is(NpcKind wanted) const { return npc != nullptr && kind == wanted; }
    /// The range of a skill for this role. A harmful skill that is centred on its caster reaches as far as its radius.
    [[nodiscard]] int range_of(const Skill& skill) const {
        if (skill.target == SkillTarget::self) return cells_of(skill.spread(), skill);
        return skill.range ? cells_of(*skill.range, skill) : stats->attack_range;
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
    Amount respawn;
    Rect region{};
    std::vector<Cell> waypoints{};
    ActorId master = ActorId::none;
    Name spawn_template = Name::none;
    const Effect* effect = nullptr; // the summon or the area that spawns NPCs from this template
    std::string key{};              // "spawn.den", "players.raid"
};

} // namespace npcsim
