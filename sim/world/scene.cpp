#include "world/scene.hpp"

#include <algorithm>
#include <utility>

namespace npcsim {
namespace {

auto place_in(const std::vector<Slot>& by_id, const std::vector<Actor>& actors, ActorId id) {
    if (by_id.empty() || actors[by_id.back()].id < id) return by_id.end();
    return std::partition_point(by_id.begin(), by_id.end(), [&](Slot slot) { return actors[slot].id < id; });
}

bool collects_loot(const Actor& actor) {
    return actor.role->is_player() && actor.role->players->behavior == Behavior::hunt;
}

} // namespace

Scene::Scene(const Content& world_content, const ScenePlan& scene_plan, std::uint64_t seed)
    : content(world_content), plan(scene_plan), grid(*scene_plan.grid), dice(seed),
      npcs_(grid.width(), grid.height(), plan.npc_count), players_(grid.width(), grid.height(), plan.player_count) {
    lists_.push_back(std::make_unique<Lists>());
    actors_.reserve(plan.npc_count + plan.player_count);
    details_.reserve(actors_.capacity());
    by_id_.reserve(actors_.capacity());
}

Slot Scene::find(ActorId id) const {
    const auto place = place_in(by_id_, actors_, id);
    return place != by_id_.end() && actors_[*place].id == id ? *place : no_slot;
}

void Scene::lend_lists(Slot slot) {
    if (free_lists_.empty()) {
        free_lists_.push_back(static_cast<std::uint32_t>(lists_.size()));
        lists_.push_back(std::make_unique<Lists>());
    }
    actors_[slot].lists = free_lists_.back();
    free_lists_.pop_back();
}

void Scene::trim_lists(Slot slot) {
    if (actors_[slot].lists == 0 || !lists(slot).unused()) return;
    own_lists(slot).clear();
    free_lists_.push_back(std::exchange(actors_[slot].lists, 0));
}

void Scene::place(Slot slot, Cell cell) {
    Actor& actor = edit_self(slot);
    SpatialIndex& index = index_of(actor);
    const bool indexed = actor.index_position != Actor::unindexed;
    if (!indexed || !actor.present() || !index.shift(actor.cell, cell, actor.index_position)) {
        if (indexed) leave_index(actor);
        if (actor.present()) actor.index_position = index.insert(slot, actor.id, cell);
    }
    actor.cell = cell;
    actor.in_safe_zone = plan.is_safe(cell);
    stirrings.placed.push_back(slot);
}

void Scene::leave_index(Actor& actor) {
    actors_[index_of(actor).erase(actor.cell, actor.index_position)].index_position = actor.index_position;
    actor.index_position = Actor::unindexed;
}

Slot Scene::add(ActorId id, const Spawn& spawn) {
    Slot slot = static_cast<Slot>(actors_.size());
    const auto place = place_in(by_id_, actors_, id);
    slots_follow_ids_ = slots_follow_ids_ && free_slots_.empty() && place == by_id_.end();
    if (free_slots_.empty()) {
        actors_.emplace_back();
        details_.emplace_back();
    } else {
        slot = free_slots_.back();
        free_slots_.pop_back();
    }
    by_id_.insert(place, slot);
    actors_[slot].id = id;
    actors_[slot].role = spawn.role;
    details_[slot].spawn = &spawn;
    int& lookout = spawn.role->is_player() ? player_lookout_ : npc_lookout_;
    lookout = std::max(lookout, spawn.role->lookout);
    if (collects_loot(actors_[slot])) {
        items_.each([&](Items::Place item_place, const Item& item) {
            if (item.owner == id) links(slot).loot.push_back(item_place);
        });
    }
    return slot;
}

void Scene::remove(Slot slot) {
    edit_lists(slot).clear();
    trim_lists(slot);
    edit_details(slot) = {};
    Actor& actor = edit_self(slot);
    if (actor.index_position != Actor::unindexed) leave_index(actor);
    by_id_.erase(place_in(by_id_, actors_, actor.id));
    assign_fields(actor, FieldValues{});
    vacated_.push_back(slot);
    slots_follow_ids_ = false;
}

void Scene::add_item(const Item& item) {
    if (journal.active()) journal.replace(now, Item{}, item);
    const Items::Place place = items_.add(item);
    if (const Slot owner = find(item.owner); owner != no_slot && collects_loot(actors_[owner])) {
        links(owner).loot.push_back(place);
        wake(owner);
    }
}

void Scene::remove_item(Items::Place place) {
    if (journal.active()) journal.replace(now, items_[place], Item{});
    if (const Slot owner = find(items_[place].owner); owner != no_slot && collects_loot(actors_[owner])) {
        std::erase(links(owner).loot, place);
        wake(owner);
    }
    items_.remove(place);
}

void Scene::set_own_state(const SceneState& state) {
    if (journal.active()) journal.replace(now, own_state_, state);
    own_state_ = state;
}

void Scene::end_tick() {
    if (journal.active()) journal.settle(*this);
    if (vacated_.empty()) return;
    free_slots_.insert(free_slots_.end(), vacated_.begin(), vacated_.end());
    vacated_.clear();
}

} // namespace npcsim
