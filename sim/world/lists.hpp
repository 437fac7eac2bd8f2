#pragma once

#include "world/actor.hpp"

#include <algorithm>
#include <vector>

namespace npcsim {

struct HateEntry {
    static constexpr Part part = Part::hate;

    ActorId key = ActorId::none; // the enemy
    std::uint32_t order = 0;     // lower entered first
    std::int64_t hate = 0;

    Slot slot = no_slot;

    static void fields(auto& self, auto&& field) {
        field(0, "hate", self.hate);
        field(1, "order", self.order);
    }
};

/// What one attacker has done to an NPC in this life. It outlasts hate, to share out the experience.
struct Credit {
    static constexpr Part part = Part::credit;

    ActorId key = ActorId::none;
    std::int64_t damage = 0;

    static void fields(auto& self, auto&& field) { field(0, "damage", self.damage); }
};

struct Cooldown {
    static constexpr Part part = Part::cooldown;

    Name key = Name::none;
    Tick ready;

    static void fields(auto& self, auto&& field) { field(0, "ready", self.ready); }
};

/// An enemy that a chase failed to catch, or that shook off all its wounds, and that has not moved since.
struct Shun {
    static constexpr Part part = Part::shun;

    ActorId key = ActorId::none;
    Tick since;

    Slot slot = no_slot;

    static void fields(auto& self, auto&& field) { field(0, "since", self.since); }
};

/// Entries sorted by key. Each is a term of its own in the hash.
template <class E> class KeyedList {
public:
    using Entry = E;
    using Key = decltype(Entry::key);

    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }
    [[nodiscard]] auto begin() { return entries_.begin(); }
    [[nodiscard]] auto end() { return entries_.end(); }
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

    [[nodiscard]] const Entry* find(Key key) const {
        const auto place = place_of(entries_, key);
        return place != entries_.end() && place->key == key ? &*place : nullptr;
    }
    /// The entry with this key, new if there was none.
    Entry& at(Key key) {
        auto place = place_of(entries_, key);
        if (place == entries_.end() || place->key != key) {
            place = entries_.emplace(place);
            place->key = key;
        }
        return *place;
    }
    void erase(Key key) {
        const auto place = place_of(entries_, key);
        if (place != entries_.end() && place->key == key) entries_.erase(place);
    }
    void erase_if(auto&& unwanted) { std::erase_if(entries_, unwanted); }
    void clear() { entries_.clear(); }

private:
    static auto place_of(auto& entries, Key key) {
        return std::partition_point(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.key < key; });
    }

    std::vector<Entry> entries_;
};

struct ListState {
    KeyedList<HateEntry> hate; // a player's holds just its target
    KeyedList<Credit> credits;
    KeyedList<Cooldown> cooldowns;
    KeyedList<Shun> shunned;

    /// Calls `visit` with a pointer to each member.
    static void each_list(auto&& visit) {
        visit(&ListState::hate);
        visit(&ListState::credits);
        visit(&ListState::cooldowns);
        visit(&ListState::shunned);
    }
};

/// The cells between `Details::path_from` and `path_to`, and where on them the actor last stood.
struct PathCache {
    std::vector<Cell> cells;
    std::size_t position = 0;
};

/// What follows from the state, kept at hand.
struct Links {
    std::vector<Slot> haters;        // who has this actor on their hate list, in no order
    std::vector<Slot> shunners;      // likewise
    std::vector<std::uint64_t> loot; // the places of a hunter's own drops in `Items`, oldest first
    PathCache path;
    /// Its target as the tick began. Others read this one, as `Actor::target` changes while they decide.
    ActorId shown_target = ActorId::none;
};

struct Lists : ListState {
    Links links;

    [[nodiscard]] bool unused() const {
        bool all_empty = links.haters.empty() && links.shunners.empty() && links.loot.empty();
        each_list([&](auto list) { all_empty = all_empty && (this->*list).empty(); });
        return all_empty && links.shown_target == ActorId::none;
    }

    /// Empties it and keeps its memory.
    void clear() {
        each_list([&](auto list) { (this->*list).clear(); });
        links.haters.clear();
        links.shunners.clear();
        links.loot.clear();
        links.path.cells.clear();
        links.shown_target = ActorId::none;
    }
};

} // namespace npcsim
