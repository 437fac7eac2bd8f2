#include "rules/resources/resources.hpp"

#include "rules/formulas/context.hpp"
#include "rules/timers.hpp"

namespace npcsim {
namespace {

FormulaContext pool_context(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    return {
        .scene = scene, .self = handle, .dice = {actor.id, ~std::uint64_t{scene.now.n}}, .trace = scene.trace(actor)};
}

std::int32_t size_of_pool(const Scene& scene, ActorHandle handle, const Resource& resource) {
    return static_cast<std::int32_t>(scene.actor(handle).role->values[resource.max_slot]);
}

/// Sets a pool's amount, and keeps its timer running exactly while regeneration can change the amount.
void set_pool(Scene& scene, ActorHandle handle, const Resource& resource, std::int64_t amount) {
    const std::int32_t size = size_of_pool(scene, handle, resource);
    if (size == 0 && scene.optional_state(handle).pools.find(resource.name) == nullptr) return;
    ResourcePool& pool = scene.edit_optional_state(handle).pools.at(resource.name);
    pool.amount = static_cast<std::int32_t>(std::clamp<std::int64_t>(amount, 0, size));
    const FormulaContext context = pool_context(scene, handle);
    const std::int32_t regen = resource.regen_varies ? 0 : context(resource.regen);
    const bool runs =
        size > 0 && (resource.regen_varies || (regen > 0 && pool.amount < size) || (regen < 0 && pool.amount > 0));
    if (!runs) pool = {pool.key, pool.amount, {}, 0};
    else if (pool.regen_due <= scene.now)
        pool.regen_due = restart_timer(scene.content, scene.now, pool.regen_due,
                                       microseconds(context(resource.regen_period)), pool.remainder);
}

} // namespace

void fill_pools(Scene& scene, ActorHandle handle) {
    for (const Resource& resource : scene.content.resources) {
        if (const std::int32_t size = size_of_pool(scene, handle, resource); size > 0)
            set_pool(scene, handle, resource, pool_context(scene, handle).value_or(resource.start, size));
    }
}

void change_pool(Scene& scene, ActorHandle handle, const Resource& resource, std::int64_t change, Name cause,
                 PoolChange why) {
    const std::int64_t before = amount_of(scene, handle, resource);
    set_pool(scene, handle, resource, before + change);
    if (change == 0 || size_of_pool(scene, handle, resource) == 0) return;
    const std::int64_t changed = amount_of(scene, handle, resource) - before;
    const auto wasted = static_cast<std::int32_t>(std::clamp<std::int64_t>(change - changed, 0, max_number));
    scene.emit(scene.actor(handle), {.kind = EventKind::resource,
                                     .reason = why == PoolChange::regeneration ? Reason::regeneration : Reason::none,
                                     .name = cause,
                                     .amount = changed,
                                     .flag = why == PoolChange::cost,
                                     .detail = resource.name,
                                     .extra = wasted});
}

// Stats change before the actor's turn, so a pool that is due in this tick is left for `run_pools`.
void fit_pools(Scene& scene, ActorHandle handle) {
    for (const Resource& resource : scene.content.resources) {
        const ResourcePool* found = scene.optional_state(handle).pools.find(resource.name);
        const ResourcePool before = found != nullptr ? *found : ResourcePool{};
        set_pool(scene, handle, resource, before.amount);
        if (before.regen_due != scene.now) continue;
        ResourcePool& pool = scene.edit_optional_state(handle).pools.at(resource.name);
        pool = {pool.key, pool.amount, before.regen_due, before.remainder};
    }
}

Tick run_pools(Scene& scene, ActorHandle handle) {
    Tick next = never;
    for (const ResourcePool& pool : scene.optional_state(handle).pools) {
        const auto* resource =
            pool.regen_due && pool.regen_due <= scene.now ? scene.content.named<Resource>(pool.key) : nullptr;
        if (resource != nullptr)
            change_pool(scene, handle, *resource, pool_context(scene, handle)(resource->regen), Name::none,
                        PoolChange::regeneration);
        if (pool.regen_due > scene.now) next = std::min(next, pool.regen_due);
    }
    return next;
}

} // namespace npcsim
