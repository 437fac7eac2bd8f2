#pragma once

#include "core/time.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace npcsim {

/// When each trigger must next be tested. A trigger is given by its index in `ScenePlan::triggers`. The timers are not
/// state: after a restore, every trigger is tested.
class TriggerTimers {
public:
    /// Makes all of `count` triggers due.
    void restart(std::size_t count) {
        woken_.clear();
        heap_.clear();
        deadlines_.assign(count, never);
        for (std::uint32_t trigger = 0; trigger < count; ++trigger) wake(trigger);
    }

    /// Makes a trigger due the next time that triggers are tested.
    void wake(std::uint32_t trigger) { woken_.push_back(trigger); }

    /// Only a trigger's earliest deadline is kept, since the test at that time sets the others again.
    void wake_at(Tick deadline, std::uint32_t trigger) {
        if (deadline >= deadlines_[trigger]) return;
        deadlines_[trigger] = deadline;
        heap_.emplace_back(deadline, trigger);
        std::push_heap(heap_.begin(), heap_.end(), std::greater{});
    }

    /// The first tick from `now` on in which a trigger is due.
    [[nodiscard]] Tick next_due(Tick now) const {
        if (!woken_.empty()) return now;
        return heap_.empty() ? never : std::max(heap_.front().first, now);
    }

    /// The triggers that are due, in order and each once. The result is valid until the next call.
    std::span<const std::uint32_t> take_due(Tick now) {
        for (; has_expired_deadline(now); heap_.pop_back()) {
            std::pop_heap(heap_.begin(), heap_.end(), std::greater{});
            deadlines_[heap_.back().second] = never;
            wake(heap_.back().second);
        }
        std::sort(woken_.begin(), woken_.end());
        due_.assign(woken_.begin(), std::unique(woken_.begin(), woken_.end()));
        woken_.clear();
        return due_;
    }

private:
    [[nodiscard]] bool has_expired_deadline(Tick now) const { return !heap_.empty() && heap_.front().first <= now; }

    std::vector<std::uint32_t> woken_;
    std::vector<std::pair<Tick, std::uint32_t>> heap_;
    std::vector<Tick> deadlines_; // by trigger
    std::vector<std::uint32_t> due_;
};

} // namespace npcsim
