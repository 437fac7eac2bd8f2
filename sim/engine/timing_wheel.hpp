#pragma once

#include "core/ids.hpp"
#include "core/time.hpp"

#include <array>
#include <vector>

namespace npcsim {

/// One timer for each actor handle, set and fired in constant time. Moving a timer leaves its old entry behind, and
/// that entry is dropped when its bucket comes round. A timer more than one turn of the wheel away stays in its bucket.
class TimingWheel {
public:
    void resize(std::size_t handles) { deadlines_.resize(handles, never); }

    void clear() {
        for (std::vector<ActorHandle>& bucket : buckets_) bucket.clear();
        deadlines_.clear();
    }

    void set(ActorHandle handle, Tick deadline) {
        if (deadlines_[handle] == deadline) return;
        deadlines_[handle] = deadline;
        if (deadline != never) buckets_[bucket_of(deadline)].push_back(handle);
    }

    [[nodiscard]] bool is_idle_at(Tick now) const { return buckets_[bucket_of(now)].empty(); }

    /// Calls `fire(handle)` for each timer that is due. This must be called for every tick that is not idle.
    void turn_to(Tick now, auto&& fire) {
        std::vector<ActorHandle>& bucket = buckets_[bucket_of(now)];
        std::size_t kept = 0;
        for (const ActorHandle handle : bucket) {
            const Tick deadline = deadlines_[handle];
            if (deadline == now) fire(handle);
            else if (deadline > now && deadline != never && bucket_of(deadline) == bucket_of(now))
                bucket[kept++] = handle;
        }
        bucket.resize(kept);
        // Only the next few buckets are ever full. Without this, every bucket of a crowded scene would keep that much
        // memory.
        if (bucket.capacity() > room_to_keep) bucket.shrink_to_fit();
    }

private:
    static constexpr std::uint32_t bucket_count = 256;
    static constexpr std::size_t room_to_keep = 8192;
    static constexpr std::size_t bucket_of(Tick tick) { return tick.n % bucket_count; }

    std::array<std::vector<ActorHandle>, bucket_count> buckets_;
    std::vector<Tick> deadlines_;
};

} // namespace npcsim
