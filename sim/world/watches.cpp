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

void Watches::add(Watcher watcher, Topic topic, Tick now, Aspects aspects, HpRange quiet) {
    if (!enabled) return;
    Entry& latest = renewed_state_of(watcher, now).latest;
    if (latest.added == now && latest.topic == topic && includes(latest.aspects, aspects) &&
        (aspects == Aspects::none || latest.quiet.low > latest.quiet.high))
        return;
    latest = {topic, watcher, now, aspects, quiet};
    insert(latest);
}

// An area is filed under the squares that it overlaps. They are as large as the area, so there are at most four.
void Watches::add(Watcher watcher, const Rect& area, Tick now, Aspects aspects) {
    if (!enabled) return;
    WatcherState& state = renewed_state_of(watcher, now);
    state.aspects = state.aspects | aspects;
    const Rect joined = state.area.joined_with(area.cut_to({0, 0, max_map_side - 1, max_map_side - 1}));
    if (std::exchange(state.area, joined) == joined) return;

    constexpr int smallest_side = 16;
    const int longest_side = std::max({joined.right - joined.left, joined.bottom - joined.top, smallest_side});
    const int level = std::countr_zero(std::bit_ceil(static_cast<unsigned>(longest_side)));
    square_sizes_ |= 1U << level;
    for (int row = joined.top >> level; row <= joined.bottom >> level; ++row) {
        for (int column = joined.left >> level; column <= joined.right >> level; ++column)
            insert({square_at(level, column, row), watcher, now});
    }
}

void Watches::fire_areas(const ActorChange& change, std::vector<Watcher>& fired) {
    for (unsigned sizes = square_sizes_; sizes != 0; sizes &= sizes - 1) {
        const int level = std::countr_zero(sizes);
        fire(square_at(level, change.cell.x >> level, change.cell.y >> level), change, fired);
    }
}

void Watches::fire(Topic topic, const ActorChange& change, std::vector<Watcher>& fired) {
    if (empty()) return;
    entry_count_ -= std::erase_if(bucket_of(topic), [&](const Entry& entry) {
        if (entry.topic != topic) return false;
        WatcherState& state = states_[index_for(entry.watcher)];
        if (state.added != entry.added) return true;
        const bool is_of_interest =
            topic.kind == Topic::Kind::square
                ? includes(state.aspects, change.aspect) && state.area.contains(change.cell)
                : change.aspect == Aspects::none || (includes(entry.aspects, change.aspect) &&
                                                     (change.hp < entry.quiet.low || change.hp > entry.quiet.high));
        if (!is_of_interest) return false;
        state.added = {};
        fired.push_back(entry.watcher);
        return true;
    });
}

/// Ends the watcher's watches from earlier ticks.
Watches::WatcherState& Watches::renewed_state_of(Watcher watcher, Tick now) {
    if (index_for(watcher) >= states_.size()) states_.resize(index_for(watcher) + 1);
    WatcherState& state = states_[index_for(watcher)];
    if (state.added != now) state = {now};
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
    live_.clear();
    for (std::vector<Entry>& bucket : buckets_) {
        for (const Entry& entry : bucket) {
            if (states_[index_for(entry.watcher)].added == entry.added) live_.push_back(entry);
        }
        bucket.clear();
    }
    constexpr std::size_t fewest_buckets = 16;
    buckets_.resize(std::max({buckets_.size(), std::bit_ceil(live_.size()), fewest_buckets}));
    for (const Entry& entry : live_) bucket_of(entry.topic).push_back(entry);
    entry_count_ = live_.size();
}

} // namespace npcsim
