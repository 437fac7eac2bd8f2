#include "world/watches.hpp"

#include "core/limits.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace npcsim {
namespace {

/// The square with a side of 2^`level` cells that has this column and row.
Topic square_at(int level, int column, int row) {
    static_assert(max_map_side <= 1 << 13);
    return {Topic::Kind::square, static_cast<std::uint32_t>(level << 26 | row << 13 | column)};
}

} // namespace

void Watches::clear() {
    for (std::vector<Entry>& bucket : buckets_) bucket.clear();
    entry_count_ = 0;
    states_.clear();
}

void Watches::add(Watcher watcher, Topic topic, Tick now) {
    if (!enabled) return;
    renewed_state_of(watcher, now);
    insert({topic, watcher, now});
}

// An area is filed under the squares that it overlaps. They are as large as the area, so there are at most four.
void Watches::add(Watcher watcher, const Rect& area, Tick now) {
    if (!enabled) return;
    Rect& watched = renewed_state_of(watcher, now).area;
    const Rect joined = watched.joined_with(area.cut_to({0, 0, max_map_side - 1, max_map_side - 1}));
    if (std::exchange(watched, joined) == joined) return;

    constexpr int smallest_side = 16;
    const int longest_side = std::max({joined.right - joined.left, joined.bottom - joined.top, smallest_side});
    const int level = std::countr_zero(std::bit_ceil(static_cast<unsigned>(longest_side)));
    square_sizes_ |= 1U << level;
    for (int row = joined.top >> level; row <= joined.bottom >> level; ++row) {
        for (int column = joined.left >> level; column <= joined.right >> level; ++column)
            insert({square_at(level, column, row), watcher, now});
    }
}

void Watches::fire(Cell cell, std::vector<Watcher>& fired) {
    for (unsigned sizes = square_sizes_; sizes != 0; sizes &= sizes - 1) {
        const int level = std::countr_zero(sizes);
        fire(square_at(level, cell.x >> level, cell.y >> level), cell, fired);
    }
}

void Watches::fire(Topic topic, Cell cell, std::vector<Watcher>& fired) {
    if (empty()) return;
    entry_count_ -= std::erase_if(bucket_of(topic), [&](const Entry& entry) {
        if (entry.topic != topic) return false;
        WatcherState& state = state_of(entry.watcher);
        if (state.added != entry.added) return true;
        if (topic.kind == Topic::Kind::square && !state.area.contains(cell)) return false;
        state.added = {};
        fired.push_back(entry.watcher);
        return true;
    });
}

Watches::WatcherState& Watches::state_of(Watcher watcher) {
    const std::size_t index = std::size_t{watcher.index} * 2 + (watcher.kind == Watcher::Kind::trigger ? 1 : 0);
    if (index >= states_.size()) states_.resize(index + 1);
    return states_[index];
}

/// Ends the watcher's watches from earlier ticks.
Watches::WatcherState& Watches::renewed_state_of(Watcher watcher, Tick now) {
    WatcherState& state = state_of(watcher);
    if (state.added != now) state = {now, {}};
    return state;
}

std::vector<Watches::Entry>& Watches::bucket_of(Topic topic) {
    const std::uint64_t key = std::uint64_t{static_cast<std::uint8_t>(topic.kind)} << 32 | topic.key;
    return buckets_[(key * 0x9e3779b97f4a7c15 >> 32) & (buckets_.size() - 1)];
}

void Watches::insert(const Entry& entry) {
    if (entry_count_ >= 2 * buckets_.size()) drop_ended_entries();
    bucket_of(entry.topic).push_back(entry);
    ++entry_count_;
}

// Afterwards there is a bucket for each entry, so this runs again only after as many insertions.
void Watches::drop_ended_entries() {
    std::vector<Entry> live;
    for (std::vector<Entry>& bucket : buckets_) {
        for (const Entry& entry : bucket) {
            if (state_of(entry.watcher).added == entry.added) live.push_back(entry);
        }
        bucket.clear();
    }
    constexpr std::size_t fewest_buckets = 16;
    buckets_.resize(std::max({buckets_.size(), std::bit_ceil(live.size()), fewest_buckets}));
    for (const Entry& entry : live) bucket_of(entry.topic).push_back(entry);
    entry_count_ = live.size();
}

} // namespace npcsim
