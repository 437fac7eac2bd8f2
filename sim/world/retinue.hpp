#pragma once

#include "core/ids.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace npcsim {

/// A scene's pets and summons, by master and then by id. What triggers spawn has the master `none`.
class Retinue {
public:
    struct Servant {
        ActorId master = ActorId::none;
        ActorId id = ActorId::none;
        Slot slot = no_slot;

        auto operator<=>(const Servant&) const = default;
    };

    [[nodiscard]] std::span<const Servant> all() const { return servants_; }
    [[nodiscard]] std::span<const Servant> of(ActorId master) const {
        const auto first = std::partition_point(servants_.begin(), servants_.end(),
                                                [&](const Servant& one) { return one.master < master; });
        return {first,
                std::partition_point(first, servants_.end(), [&](const Servant& one) { return one.master == master; })};
    }

    void clear() { servants_.clear(); }
    void add(const Servant& servant) {
        servants_.insert(std::lower_bound(servants_.begin(), servants_.end(), servant), servant);
    }
    void remove(const Servant& servant) {
        const auto place = std::lower_bound(servants_.begin(), servants_.end(), servant);
        if (place != servants_.end() && *place == servant) servants_.erase(place);
    }

private:
    std::vector<Servant> servants_;
};

} // namespace npcsim
