#pragma once

#include "core/recycling_set.hpp"
#include "world/optional_state.hpp"

#include <vector>

namespace npcsim {

class Scene;

/// Finds the actors whose state depends on a given actor: those under its statuses, its areas, and those that are
/// warming up at it. The index is a cache, and may also list actors that no longer depend on it.
class Dependents {
public:
    /// Call this after an actor has gained a status over time or a warm-up, or has been spawned as an area.
    void add(const Scene& scene, ActorHandle dependent);
    /// The dependents of an actor, which need not be in the scene, by id. The actor itself is never among them.
    [[nodiscard]] std::vector<ActorHandle> of(const Scene& scene, ActorId id) const;
    [[nodiscard]] bool empty() const { return pairs_->empty(); }
    void clear() {
        pairs_.clear();
        size_after_last_drop_ = 0;
    }

private:
    void drop_stale_pairs(const Scene& scene);

    RecyclingSet<std::pair<ActorId, ActorId>> pairs_; // an actor, and one of its dependents
    std::size_t size_after_last_drop_ = 0;
};

} // namespace npcsim
