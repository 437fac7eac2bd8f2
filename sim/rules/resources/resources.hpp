#pragma once

// Resources: pools such as mana, which skills spend and which fill up by themselves.

#include "world/scene.hpp"

namespace npcsim {

inline std::int32_t amount_of(const Scene& scene, ActorHandle handle, const Resource& resource) {
    const ResourcePool* pool = scene.optional_state(handle).pools.find(resource.name);
    return pool != nullptr ? pool->amount : 0;
}

enum class PoolChange : std::uint8_t { effect, cost, regeneration };

/// Gives an actor what a life starts with.
void fill_pools(Scene& scene, ActorHandle handle);
/// Adds to a pool or takes from it, within 0 and its size. `cause` is the skill or the status that does it.
void change_pool(Scene& scene, ActorHandle handle, const Resource& resource, std::int64_t change, Name cause,
                 PoolChange why = PoolChange::effect);
/// Call this when the sizes of an actor's pools, or their regeneration, may have changed.
void fit_pools(Scene& scene, ActorHandle handle);
/// Regenerates the pools that are due, and returns the tick at which the next one is.
Tick run_pools(Scene& scene, ActorHandle handle);

} // namespace npcsim
