#pragma once

// An actor's state has four pieces. Every visit touches `Actor`, and fights and deaths touch `ColdState`. An actor has
// `CombatLists` and `OptionalState` only when it needs them. Members that `fields` does not list are caches: a restore
// rebuilds them, and they are never hashed.

#include "content/role.hpp"
#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"
#include "space/spatial_index.hpp"
#include "world/ai_state.hpp"

namespace npcsim {

struct alignas(64) Actor {
    static constexpr RecordKind record_kind = RecordKind::actor;
    static constexpr SpatialIndex::Position unindexed = 0xffff'ffff;

    ActorId id = ActorId::none;
    Cell cell;
    Cell home;
    std::int32_t hp = 0;
    ActorId target = ActorId::none; // always on the actor's hate list
    Tick since;                     // when the current state began
    Tick due;                       // the current state's own timer
    Tick step_ready;
    Tick attack_ready;
    Tick regen_due;
    State state = State::none;
    Direction facing = 0;
    bool offline = false;

    bool immune = false; // in a safe zone, or of a kind that cannot be attacked
    SpatialIndex::Position index_position = unindexed;
    std::uint32_t combat_lists = 0;   // an index into the scene's pool, or 0 for none
    std::uint32_t optional_state = 0; // an index into the scene's pool, or 0 for none
    const Role* role = nullptr;

    static void fields(auto& self, auto&& field) {
        field(0, "state", self.state);
        field(1, "x", self.cell.x);
        field(2, "y", self.cell.y);
        field(3, "hp", self.hp);
        field(4, "target", self.target);
        field(5, "facing", self.facing);
        field(6, "since", self.since);
        field(7, "due", self.due);
        field(8, "step_ready", self.step_ready);
        field(9, "attack_ready", self.attack_ready);
        field(10, "regen_due", self.regen_due);
        field(11, "home_x", self.home.x);
        field(12, "home_y", self.home.y);
        field(13, "offline", self.offline);
    }

    [[nodiscard]] bool alive() const { return hp > 0; }
    [[nodiscard]] bool present() const { return alive() && !offline; }
    /// Like `present`, but also true from a lethal hit until the death that follows it in the same tick.
    [[nodiscard]] bool is_in_play() const { return index_position != unindexed; }
    /// Whether the actor can deal and take damage.
    [[nodiscard]] bool can_fight() const { return present() && !immune; }
    [[nodiscard]] const Stats& stats() const { return *role->stats; }
    [[nodiscard]] bool has_hp_below(std::int64_t percent) const {
        return std::int64_t{hp} * 100 < stats().hp * percent;
    }
};
static_assert(sizeof(Actor) == 64, "one cache line an actor");

struct ColdState {
    static constexpr RecordKind record_kind = RecordKind::cold_state;

    std::int32_t npc = 0;
    std::uint32_t lives = 0; // `lives` and `drops` count across all lives, to key dice and items
    std::uint32_t drops = 0;
    std::uint32_t attacks = 0;
    Tick expires;
    Tick give_up_at;
    Tick first_hit_at; // when the current fight's first hit landed, for the time to kill
    Cell path_from;    // the actor's cell tells how far along the path it is
    Cell path_to;
    Cell aim; // where a gun last shelled, or the cell that the actor is walking to
    Name ordered_skill = Name::none;
    ActorId killer = ActorId::none;
    bool wants_to_flee = false;
    bool has_fled = false;
    std::int64_t overkill = 0;

    const Spawn* spawn = nullptr;

    static void fields(auto& self, auto&& field) {
        field(0, "npc", self.npc);
        field(1, "lives", self.lives);
        field(2, "drops", self.drops);
        field(3, "attacks", self.attacks);
        field(4, "expires", self.expires);
        field(5, "give_up_at", self.give_up_at);
        field(6, "first_struck", self.first_hit_at);
        field(7, "path_from_x", self.path_from.x);
        field(8, "path_from_y", self.path_from.y);
        field(9, "path_to_x", self.path_to.x);
        field(10, "path_to_y", self.path_to.y);
        field(11, "aim_x", self.aim.x);
        field(12, "aim_y", self.aim.y);
        field(13, "told_skill", self.ordered_skill);
        field(14, "killer", self.killer);
        field(15, "wants_to_flee", self.wants_to_flee);
        field(16, "has_fled", self.has_fled);
        field(17, "overkill", self.overkill);
    }

    /// The occasion for dice that is the `count`th of its kind in this life.
    [[nodiscard]] std::uint64_t occasion(std::uint32_t count) const { return std::uint64_t{lives} << 32 | count; }
    /// Numbers the actor's attacks, so that two tunings roll the same dice for the same attack of the same life.
    [[nodiscard]] std::uint64_t attack_number() const { return occasion(attacks); }
};

} // namespace npcsim
