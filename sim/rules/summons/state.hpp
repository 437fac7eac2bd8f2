#pragma once

#include "core/ids.hpp"

#include <algorithm>
#include <span>
#include <vector>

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

    [[nodiscard]] std::span<const Minion> all() const { return minions_; }
    [[nodiscard]] std::span<const Minion> of(ActorId master) const {
        const auto first = std::partition_point(minions_.begin(), minions_.end(),
                                                [&](const Minion& one) { return one.master < master; });
        return {first,
                std::partition_point(first, minions_.end(), [&](const Minion& one) { return one.master == master; })};
    }

    void clear() { minions_.clear(); }
    void add(const Minion& minion) {
        minions_.insert(std::lower_bound(minions_.begin(), minions_.end(), minion), minion);
    }
    void remove(const Minion& minion) {
        const auto place = std::lower_bound(minions_.begin(), minions_.end(), minion);
        if (place != minions_.end() && *place == minion) minions_.erase(place);
    }

private:
    std::vector<Minion> minions_;
};

} // namespace npcsim
