#pragma once

#include "core/ids.hpp"
#include "core/recycling_set.hpp"

#include <compare>
#include <set>

namespace npcsim {

/// A scene's pets and summons, sorted by master and then by id. NPCs that triggers spawn have the master `none`.
class Minions {
public:
    struct Minion {
        ActorId master = ActorId::none;
        ActorId id = ActorId::none;
        ActorHandle handle = no_actor;

        auto operator<=>(const Minion&) const = default;
    };

    [[nodiscard]] const std::set<Minion>& all() const { return *minions_; }
    [[nodiscard]] SetRange<Minion> of(ActorId master) const {
        return {minions_->lower_bound({master, ActorId{}, 0}),
                minions_->upper_bound({master, ActorId::none, no_actor})};
    }

    void clear() { minions_.clear(); }
    void add(const Minion& minion) { minions_.insert(minion); }
    void remove(const Minion& minion) { minions_.erase(minion); }

private:
    RecyclingSet<Minion> minions_;
};

} // namespace npcsim
