#pragma once

// The lists that an actor needs while it fights. Scenes keep them in a pool.

#include "rules/combat/state.hpp"
#include "rules/hate/state.hpp"
#include "rules/skills/state.hpp"
#include "world/actor.hpp"

namespace npcsim {

struct CombatListState {
    KeyedList<HateEntry> hate; // a player's list holds only its target
    KeyedList<IgnoreEntry> ignore_list;
    KeyedList<Cooldown> cooldowns;
    KeyedList<Credit> credits;

    /// Calls `visit` with a pointer to each member.
    static void each_list(auto&& visit) {
        visit(&CombatListState::hate);
        visit(&CombatListState::credits);
        visit(&CombatListState::cooldowns);
        visit(&CombatListState::ignore_list);
    }
};

/// The path from `ColdState::path_from` to `path_to`, and the corner that the actor last passed.
struct PathCache {
    /// As a `leg`: the path has not been searched for, and `corners` are only its two ends and a cell on it.
    static constexpr std::uint32_t partial = 0xffff'ffff;

    SmallVector<Cell> corners;
    std::uint32_t leg = 0;
};

/// Caches that are derived from the state.
struct Links {
    SmallVector<ActorHandle> haters;      // the actors that have this one on their hate list, in no order
    SmallVector<ActorHandle> ignored_by;  // the actors that have this one on their ignore list, in no order
    SmallVector<std::uint64_t> loot;      // the places in `Items` of the drops that a bot owns, oldest first
    [[no_unique_address]] PathCache path; // lets the next member use the padding
    /// The actor's target as the tick began. Other actors read this, because `Actor::target` changes during decisions.
    ActorId shown_target = ActorId::none;
};

struct CombatLists : CombatListState {
    Links links;

    [[nodiscard]] bool unused() const {
        bool all_empty = links.haters.empty() && links.ignored_by.empty() && links.loot.empty();
        each_list([&](auto list) { all_empty = all_empty && (this->*list).empty(); });
        return all_empty && links.shown_target == ActorId::none;
    }

    /// Empties the lists and keeps their memory.
    void clear() {
        each_list([&](auto list) { (this->*list).clear(); });
        links.haters.clear();
        links.ignored_by.clear();
        links.loot.clear();
        links.path.corners.clear();
        links.shown_target = ActorId::none;
    }
};
static_assert(sizeof(CombatLists) <= 160, "in a crowded world, nearly everybody has these");

} // namespace npcsim
