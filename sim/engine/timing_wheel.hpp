#pragma once

#include "core/ids.hpp"
#include "core/time.hpp"

#include <array>
#include <vector>

namespace npcsim {

/// One timer for each slot, set and fired in constant time. A timer that is moved leaves its old entry
/// behind, to be dropped when that comes round; one beyond a full turn stays for the next.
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

    /// Calls `fire(slot)` for each timer that is due. It must be called for every tick that is not idle.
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
        // Only the next few buckets are ever full, but in a crowded scene each in turn would keep that much room.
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
