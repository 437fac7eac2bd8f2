#pragma once

// The state that a scene keeps for its triggers.

#include "core/ids.hpp"
#include "core/record_kind.hpp"
#include "core/time.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

namespace npcsim {

struct TriggerState {
    static constexpr RecordKind record_kind = RecordKind::trigger;

    Name key = Name::none;
    std::uint32_t fired = 0;
    Tick last_fired;
    bool holding = false; // the conditions have held ever since the trigger fired

    static void fields(auto& self, auto&& field) {
        field(0, "fired", self.fired);
        field(1, "last_fired", self.last_fired);
        field(2, "holding", self.holding);
    }
};

struct Variable {
    static constexpr RecordKind record_kind = RecordKind::variable;

    Name key = Name::none;
    std::int64_t value = 0;
    std::int64_t name_check = 0; // tells apart names that hash alike: see script/variables.hpp

    static void fields(auto& self, auto&& field) {
        field(0, "value", self.value);
        field(1, "name_check", self.name_check);
    }
};

/// The number of deaths of an NPC type. It is kept only for the types that a trigger counts.
struct DeathCount {
    static constexpr RecordKind record_kind = RecordKind::deaths;

    std::uint32_t key = 0;
    std::int64_t count = 0;

    static void fields(auto& self, auto&& field) { field(0, "count", self.count); }
};

/// Records that a player is inside the area of a condition. The key is the condition's name.
struct Presence {
    static constexpr RecordKind record_kind = RecordKind::presence;

    Name key = Name::none;
    bool inside = false;

    static void fields(auto& self, auto&& field) { field(0, "inside", self.inside); }
};

/// When each trigger must next be tested. The timers are not state: after a restore, every trigger is tested.
class TriggerTimers {
public:
    /// Makes all of `count` triggers due.
    void restart(std::size_t count) {
        timers_.clear();
        for (std::uint32_t index = 0; index < count; ++index) add(Tick{}, index);
    }

    /// `trigger` is an index into `ScenePlan::triggers`.
    void add(Tick deadline, std::uint32_t trigger) { timers_.insert({deadline, trigger}); }

    [[nodiscard]] bool any_due(Tick now) const { return !timers_.empty() && timers_.begin()->first <= now; }

    /// Removes the timers that are due, and returns their triggers in order, each once.
    std::vector<std::uint32_t> take_due(Tick now) {
        std::vector<std::uint32_t> due;
        for (; any_due(now); timers_.erase(timers_.begin())) due.push_back(timers_.begin()->second);
        std::sort(due.begin(), due.end());
        due.erase(std::unique(due.begin(), due.end()), due.end());
        return due;
    }

private:
    std::set<std::pair<Tick, std::uint32_t>> timers_;
};

} // namespace npcsim
