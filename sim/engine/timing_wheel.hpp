#pragma once

#include "core/ids.hpp"
#include "core/time.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace npcsim {

/// One timer for each actor handle, set and fired in constant time. Moving a timer leaves its old entry behind, and
/// that entry is dropped when its bucket comes round. A timer more than one turn of the wheel away stays in its bucket.
class TimingWheel {
public:
    void resize(std::size_t handles) {
        const std::size_t unfiled = has_few_timers() ? deadlines_.size() : 0;
        deadlines_.resize(handles, never);
        for (ActorHandle handle = 0; handle < unfiled; ++handle) file(handle);
    }

    void clear() {
        for (std::size_t word = 0; word < filled_.size(); ++word) {
            for (std::uint64_t bits = filled_[word]; bits != 0; bits &= bits - 1)
                buckets_[word * 64 + static_cast<unsigned>(std::countr_zero(bits))].clear();
        }
        deadlines_.clear();
        filled_ = {};
    }

    [[nodiscard]] Tick deadline_of(ActorHandle handle) const { return deadlines_[handle]; }

    void set(ActorHandle handle, Tick deadline) {
        if (deadlines_[handle] == deadline) return;
        deadlines_[handle] = deadline;
        file(handle);
    }

    /// Leaves the timer as it is if that is still running, and ends no later.
    void set_if_sooner(ActorHandle handle, Tick deadline, Tick now) {
        if (deadlines_[handle] < now || deadlines_[handle] > deadline) set(handle, deadline);
    }

    /// The first tick from `now` on in which a timer is due, or `limit` if that is sooner.
    Tick next_due(Tick now, Tick limit) {
        if (has_few_timers()) {
            for (const Tick deadline : deadlines_) limit = deadline >= now ? std::min(limit, deadline) : limit;
            return limit;
        }
        while (now < limit) {
            const std::uint64_t ahead = filled_[bucket_of(now) / 64] >> now.n % 64;
            now.n += ahead != 0 ? static_cast<std::uint32_t>(std::countr_zero(ahead)) : 64 - now.n % 64;
            if (ahead == 0 || now >= limit) continue;
            const std::vector<ActorHandle>& bucket = buckets_[bucket_of(now)];
            if (std::ranges::any_of(bucket, [&](ActorHandle handle) { return deadlines_[handle] == now; })) return now;
            turn_to(now, [](ActorHandle) {});
            ++now.n;
        }
        return limit;
    }

    /// Calls `fire(handle)` for each timer that is due. This must be called for every tick in which one is.
    void turn_to(Tick now, auto&& fire) {
        if (has_few_timers()) {
            for (ActorHandle handle = 0; handle < deadlines_.size(); ++handle) {
                if (deadlines_[handle] == now) fire(handle);
            }
            return;
        }
        std::vector<ActorHandle>& bucket = buckets_[bucket_of(now)];
        std::size_t kept = 0;
        for (const ActorHandle handle : bucket) {
            const Tick deadline = deadlines_[handle];
            if (deadline == now) fire(handle);
            else if (deadline > now && deadline != never && bucket_of(deadline) == bucket_of(now))
                bucket[kept++] = handle;
        }
        bucket.resize(kept);
        if (kept == 0) filled_[bucket_of(now) / 64] &= ~bit_of_bucket(now);
        // Only the next few buckets are ever full. Without this, every bucket of a crowded scene would keep that much
        // memory.
        if (bucket.capacity() > room_to_keep) bucket.shrink_to_fit();
    }

private:
    /// So few timers are quicker to compare than buckets are to keep, and so they are in none.
    [[nodiscard]] bool has_few_timers() const { return deadlines_.size() <= 16; }

    void file(ActorHandle handle) {
        const Tick deadline = deadlines_[handle];
        if (deadline == never || has_few_timers()) return;
        buckets_[bucket_of(deadline)].push_back(handle);
        filled_[bucket_of(deadline) / 64] |= bit_of_bucket(deadline);
    }

    static constexpr std::uint32_t bucket_count = 256;
    static constexpr std::size_t room_to_keep = 8192;
    static constexpr std::size_t bucket_of(Tick tick) { return tick.n % bucket_count; }
    static constexpr std::uint64_t bit_of_bucket(Tick tick) { return std::uint64_t{1} << tick.n % 64; }

    std::array<std::vector<ActorHandle>, bucket_count> buckets_;
    std::array<std::uint64_t, bucket_count / 64> filled_{}; // a bit for each bucket that has entries
    std::vector<Tick> deadlines_;
};

} // namespace npcsim
