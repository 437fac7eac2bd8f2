#include "world/dependents.hpp"

#include "world/scene.hpp"

namespace npcsim {
namespace {

/// Calls `visit(id)` for each actor that this one depends on.
void each_dependency(const Scene& scene, ActorHandle handle, auto&& visit) {
    const OptionalState& state = scene.optional_state(handle);
    for (const StatusInstance& instance : state.statuses) visit(instance.source);
    for (const StatusShare& share : state.status_shares) visit(share.source);
    if (state.warmup.ends() >= scene.now) visit(state.warmup.target);
    if (scene.actor(handle).role->area != nullptr) visit(state.identity.master);
}

} // namespace

void Dependents::add(const Scene& scene, ActorHandle dependent) {
    const ActorId own_id = scene.actor(dependent).id;
    each_dependency(scene, dependent, [&](ActorId id) {
        if (id != ActorId::none && id != own_id) pairs_.insert({id, own_id});
    });
    // Waiting until the index has doubled keeps the cost of each addition constant on average.
    if (pairs_->size() > 2 * size_after_last_drop_ + 64) drop_stale_pairs(scene);
}

std::vector<ActorHandle> Dependents::of(const Scene& scene, ActorId id) const {
    std::vector<ActorHandle> handles;
    for (auto pair = pairs_->lower_bound({id, ActorId{}}); pair != pairs_->end() && pair->first == id; ++pair) {
        if (const ActorHandle handle = scene.find(pair->second); handle != no_actor) handles.push_back(handle);
    }
    return handles;
}

void Dependents::drop_stale_pairs(const Scene& scene) {
    pairs_.erase_if([&](const auto& pair) {
        bool still_depends = false;
        if (const ActorHandle handle = scene.find(pair.second); handle != no_actor)
            each_dependency(scene, handle, [&](ActorId id) { still_depends = still_depends || id == pair.first; });
        return !still_depends;
    });
    size_after_last_drop_ = pairs_->size();
}

} // namespace npcsim
