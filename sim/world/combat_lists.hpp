#pragma once

#include "rules/combat/state.hpp"
#include "rules/hate/state.hpp"
#include "rules/skills/state.hpp"
#include "world/actor.hpp"

namespace npcsim {

struct CombatListState {
    KeyedList<HateEntry> hate; // a player's holds just its target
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

/// The way from `ColdState::path_from` to `path_to`, and the corner that the actor last came from.
struct PathCache {
    SmallVector<Cell> corners;
    std::uint32_t leg = 0;
};

/// What follows from the state, kept at hand.
struct Links {
    SmallVector<ActorHandle> haters;      // who has this actor on their hate list, in no order
    SmallVector<ActorHandle> ignored_by;  // likewise
    SmallVector<std::uint64_t> loot;      // the places of a hunter's own drops in `Items`, oldest first
    [[no_unique_address]] PathCache path; // so that the next member fills its padding
    /// Its target as the tick began. Others read this one, as `Actor::target` changes while they decide.
    ActorId shown_target = ActorId::none;
};

struct CombatLists : CombatListState {
    Links links;

    [[nodiscard]] bool unused() const {
        bool all_empty = links.haters.empty() && links.ignored_by.empty() && links.loot.empty();
        each_list([&](auto list) { all_empty = all_empty && (this->*list).empty(); });
        return all_empty && links.shown_target == ActorId::none;
    }

    /// Empties it and keeps its memory.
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
