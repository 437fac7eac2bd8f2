// The part of `Scene` that keeps its indexes up to date, and wakes the watchers of what has changed.

#include "world/scene.hpp"

namespace npcsim {

void Scene::announce(Topic topic) {
    if (watches.empty()) return;
    watches.fire(topic, {}, fired_watchers_);
    wake_fired_watchers();
}

[[gnu::noinline]] void Scene::wake_watchers_of(ActorHandle handle, Aspects change) {
    const Actor& actor = actors_[handle];
    watches.fire(Topic::actor(actor.id), {change, actor.cell, actor.hp}, fired_watchers_);
    watches.fire_areas({change, actor.cell, actor.hp}, fired_watchers_);
    wake_fired_watchers();
}

// A woken watcher has not changed yet, so its own watchers sleep on.
void Scene::wake_fired_watchers() {
    for (const Watcher watcher : fired_watchers_) {
        if (watcher.kind == Watcher::Kind::actor) dirty.edited.push_back(watcher.index);
        else trigger_timers.wake(watcher.index);
    }
    fired_watchers_.clear();
}

void Scene::note_presence(ActorHandle handle, bool is_present) {
    const Actor& actor = actors_[handle];
    if (is_dynamic(actor.id)) announce(Topic::minions(master_of(handle)));
    if (actor.role->party == nullptr || actor.role->players->behavior == Behavior::heal) return;
    leading_members_.set(actor, handle, is_present);
    announce(Topic::party(*actor.role->party));
}

void Scene::set_shown_target(ActorHandle handle, ActorId target) {
    const ActorId old_target = std::exchange(links(handle).shown_target, target);
    if (old_target == target) return;
    if (content.counts_attackers) {
        count_attacker(old_target, -1);
        count_attacker(target, 1);
    }
    announce(handle);
    const Actor& actor = actors_[handle];
    if (actor.role->party == nullptr) return;
    fighting_members_.set(actor, handle, target != ActorId::none);
    announce(Topic::party(*actor.role->party));
}

void Scene::count_attacker(ActorId target, int change) {
    const ActorHandle handle = target == ActorId::none ? no_actor : find(target);
    if (handle == no_actor) return;
    attackers_.resize(actors_.size());
    attackers_[handle] += change;
    wake(handle);
}

void Scene::add_hazard(ActorHandle handle) {
    if (!content.has_dodging_bots || actors_[handle].role->is_player()) return;
    const Warmup& warmup = optional_state(handle).warmup;
    const Shape shape = warmup.shape(content.skill_named(warmup.skill), actors_[handle].role->area);
    const Rect area = Rect::around(shape.centre(), shape.radius(), shape.radius());
    hazards_.set(handle, area);
    announce(Topic::hazards());
    // A bot just outside may be stepping in during this very tick.
    players_.each_in(area.grown(1), [&](ActorHandle player) {
        if (actors_[player].stats().dodge_percent > 0) dirty.edited.push_back(player);
    });
}

// `population` always includes the scene's own players, so that one who is away has room to come back.
void Scene::recount(ActorHandle handle) {
    if (plan.max_objects == 0) return;
    const Actor& actor = actors_[handle];
    set_counted(handle, actor.role->is_player() ? cold_states_[handle].spawn->scene != plan.index
                                                : actor.state != State::recycle);
}

void Scene::set_counted(ActorHandle handle, bool counts) {
    if (plan.max_objects == 0) return;
    is_counted_.resize(actors_.size());
    if (is_counted_[handle] == counts) return;
    is_counted_[handle] = counts;
    if (counts) ++counted_actors_;
    else --counted_actors_;
}

std::vector<ActorHandle> Scene::npcs_of_type(const NpcType& type) {
    if (!npcs_by_type_) {
        npcs_by_type_.emplace();
        for (const ActorHandle handle : by_id_) npcs_by_type_->insert({actors_[handle].role->npc, actors_[handle].id});
    }
    std::vector<ActorHandle> handles;
    for (auto npc = npcs_by_type_->lower_bound({&type, ActorId{}}); npc != npcs_by_type_->end() && npc->first == &type;
         ++npc)
        handles.push_back(find(npc->second));
    return handles;
}

} // namespace npcsim
