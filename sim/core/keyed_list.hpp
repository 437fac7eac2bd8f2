#pragma once

#include "core/small_vector.hpp"

#include <algorithm>

namespace npcsim {

/// How many entries a list holds before it allocates.
template <class Entry> inline constexpr std::uint32_t local_entries = free_room<Entry>;

/// A list of entries sorted by key. Each entry is a separate state record in the hash.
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
    /// The entry with this key, which is added if it is missing.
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

} // namespace npcsim
