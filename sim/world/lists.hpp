#pragma once

#include "core/small_vector.hpp"
#include "world/actor.hpp"

#include <algorithm>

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

/// How many entries a list has room for without the heap. Most who fight hate just one.
template <class Entry> inline constexpr std::uint32_t local_entries = free_room<Entry>;
template <> inline constexpr std::uint32_t local_entries<HateEntry> = 1;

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
        if (place != entries_.end() && place->key == key) return *place;
        Entry& added = entries_.insert(static_cast<std::size_t>(place - entries_.begin()), {});
        added.key = key;
        return added;
    }
    void erase(Key key) {
        const auto place = place_of(entries_, key);
        if (place != entries_.end() && place->key == key) entries_.erase(place);
    }
    void erase_if(auto&& unwanted) { entries_.erase_if(unwanted); }
    void clear() { entries_.clear(); }

private:
    static auto place_of(auto& entries, Key key) {
        return std::partition_point(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.key < key; });
    }

    SmallVector<Entry, local_entries<Entry>> entries_;
};

struct ListState {
    KeyedList<HateEntry> hate; // a player's holds just its target
    KeyedList<Shun> shunned;
    KeyedList<Cooldown> cooldowns;
    KeyedList<Credit> credits;

    /// Calls `visit` with a pointer to each member.
    static void each_list(auto&& visit) {
        visit(&ListState::hate);
        visit(&ListState::credits);
        visit(&ListState::cooldowns);
        visit(&ListState::shunned);
    }
};

/// The way from `Details::path_from` to `path_to`, and the corner that the actor last came from.
struct PathCache {
    SmallVector<Cell> corners;
    std::uint32_t leg = 0;
};

/// What follows from the state, kept at hand.
struct Links {
    SmallVector<Slot> haters;             // who has this actor on their hate list, in no order
    SmallVector<Slot> shunners;           // likewise
    SmallVector<std::uint64_t> loot;      // the places of a hunter's own drops in `Items`, oldest first
    [[no_unique_address]] PathCache path; // so that the next member fills its padding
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
        links.path.corners.clear();
        links.shown_target = ActorId::none;
    }
};
static_assert(sizeof(Lists) <= 160, "in a crowded world, nearly everybody has these");

} // namespace npcsim
