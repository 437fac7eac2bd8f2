#include "world/scene.hpp"

#include "core/error.hpp"
#include "core/huge_pages.hpp"
#include "formula/workings.hpp"

#include <algorithm>
#include <utility>

namespace npcsim {
namespace {

auto place_in(const std::vector<ActorHandle>& by_id, const std::vector<Actor>& actors, ActorId id) {
    if (by_id.empty() || actors[by_id.back()].id < id) return by_id.end();
    return std::partition_point(by_id.begin(), by_id.end(), [&](ActorHandle handle) { return actors[handle].id < id; });
}

} // namespace

void WakeFilter::add(const Role& role) {
    int& aggro_radius = role.is_player() ? player_aggro_radius : npc_aggro_radius;
    aggro_radius = std::max(aggro_radius, role.aggro_radius);
    if (role.is_player() || role.noncombatant) return;
    npc_sides |= role.side;
    npc_enemies |= role.enemies;
    npcs_fight_npcs = (npc_sides & npc_enemies) != 0;
    has_dormant_npcs = has_dormant_npcs || role.can_be_dormant;
}

Scene::Scene(const Content& world_content, const ScenePlan& scene_plan, std::uint64_t seed)
    : content(world_content), plan(scene_plan), grid(*scene_plan.grid), dice(seed),
      npcs_(grid.width(), grid.height(), plan.npc_count), players_(grid.width(), grid.height(), plan.player_count) {
    combat_lists_.emplace_back();
    optional_states_.push_back(std::make_unique<OptionalState>());
    reserve(plan.npc_count + plan.player_count);
    trigger_timers.restart(plan.triggers.size());
}

void Scene::reserve(std::size_t handles) {
    reserve_on_huge_pages(actors_, handles);
    reserve_on_huge_pages(cold_states_, handles);
    reserve_on_huge_pages(combat_lists_, handles + 1);
    by_id_.reserve(handles);
}

ActorHandle Scene::find(ActorId id) const {
    const auto place = place_in(by_id_, actors_, id);
    return place != by_id_.end() && actors_[*place].id == id ? *place : no_actor;
}

void Scene::make_room_for_events() {
    constexpr std::size_t batch = 128;
    if (event_sink == nullptr || events.size() < batch) return;
    (*event_sink)(events);
    events.clear();
}

void Scene::allocate_combat_lists(ActorHandle handle) {
    if (free_combat_lists_.empty()) {
        free_combat_lists_.push_back(static_cast<std::uint32_t>(combat_lists_.size()));
        combat_lists_.emplace_back();
    }
    actors_[handle].combat_lists = free_combat_lists_.back();
    free_combat_lists_.pop_back();
}

void Scene::trim_combat_lists(ActorHandle handle) {
    if (actors_[handle].combat_lists == 0 || !combat_lists(handle).unused()) return;
    own_combat_lists(handle).clear();
    free_combat_lists_.push_back(std::exchange(actors_[handle].combat_lists, 0));
}

[[gnu::noinline]] void Scene::allocate_optional_state(ActorHandle handle) {
    actors_[handle].optional_state = ++optional_states_used_;
    if (optional_states_used_ == optional_states_.size()) optional_states_.push_back(std::make_unique<OptionalState>());
}

void Scene::refresh_role(ActorHandle handle) {
    const Role& base = *cold_states_[handle].spawn->role;
    Actor& actor = actors_[handle];
    const OptionalState& state = optional_state(handle);
    actor.role = base.is_player() ? &base : &changed_roles_.role_for(content, base, state.identity);
    try {
        if (content.has_modifiers) actor.role = &modified_roles.role_for(content, *actor.role, handle, state, now);
    } catch (const FormulaFault& fault) {
        stop_for(fault, *this, handle);
    }
    if (actor.role->original != nullptr || !state.modified_stats.empty()) record_modified_stats(handle);
    wake_filter_.add(*actor.role);
    if (is_dynamic(actor.id) && base.area == nullptr) minions_.add({state.identity.master, actor.id, handle});
}

void Scene::record_modified_stats(ActorHandle handle) {
    const Role& role = *actors_[handle].role;
    KeyedList<ModifiedStat>& list = edit_optional_state(handle).modified_stats;
    list.clear();
    for (std::size_t index = 0; index < role.values.size(); ++index) {
        const Real value = role.values[index];
        if (value == role.unmodified().values[index]) continue;
        const Slot& slot = content.slots[index];
        ModifiedStat& stat = list.at(slot.name);
        stat.modified = true;
        if (slot.stat != nullptr && !slot.stat->values.empty()) stat.word = name_of_word(value);
        if (stat.word != Name::none) continue;
        stat.value = static_cast<std::int64_t>(value < 0 ? round_up(value) : round_down(value));
        stat.millionths = static_cast<std::int32_t>(round_nearest((value - to_real(stat.value)) * 1e6));
    }
}

void stop_for(const FormulaFault& fault, const Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    throw InputError(
        describe(fault, scene.content.names) + ", for " + (actor.role->is_player() ? "player " : "NPC ") +
        std::to_string(number_of(actor.id)) + " (" + actor.role->definition->key + ") in tick " +
        std::to_string(scene.now.n) +
        (fault.labels.empty() ? ". Guard it with if() or max()." : ". Add the cell, or give the lookup a default."));
}

void Scene::place(ActorHandle handle, Cell cell, Aspects change) {
    announce(handle, change); // for the watchers of the cell that the actor leaves
    Actor& actor = edit_self(handle);
    SpatialIndex& index = index_of(actor);
    const bool indexed = actor.index_position != Actor::unindexed;
    if (!indexed || !actor.present() || !index.shift(actor.cell, cell, actor.index_position)) {
        if (indexed) leave_index(actor);
        if (actor.present()) actor.index_position = index.insert(handle, actor.id, cell);
        if (indexed != actor.present()) note_presence(handle, actor.present());
    }
    index.note_shifts();
    actor.cell = cell;
    actor.immune = actor.role->noncombatant || plan.is_safe(cell);
    dirty.placed.push_back(handle);
    announce(handle, change);
}

bool Scene::try_to_shift(ActorHandle handle, Cell cell) {
    Actor& actor = actors_[handle];
    if (!actor.present() || !plan.safe.empty() || !combat_lists(handle).links.ignored_by.empty() ||
        !index_of(actor).shift(actor.cell, cell, actor.index_position))
        return false;
    actor.cell = cell;
    return true;
}

void Scene::note_shifts(std::span<const ActorHandle> handles) {
    dirty.placed.insert(dirty.placed.end(), handles.begin(), handles.end());
    unlisted_moves += std::ssize(handles);
    npcs_.note_shifts();
    players_.note_shifts();
}

void Scene::leave_index(Actor& actor) {
    actors_[index_of(actor).erase(actor.cell, actor.index_position)].index_position = actor.index_position;
    actor.index_position = Actor::unindexed;
}

void Scene::rebuild_index(SpatialIndex& index) {
    index = SpatialIndex(grid.width(), grid.height(), 2 * index.size());
    for (const ActorHandle handle : by_id_) {
        Actor& actor = actors_[handle];
        if (actor.index_position != Actor::unindexed && &index_of(actor) == &index)
            actor.index_position = index.insert(handle, actor.id, actor.cell);
    }
}

ActorHandle Scene::add(ActorId id, const Spawn& spawn) {
    if (SpatialIndex& index = spawn.role->is_player() ? players_ : npcs_; index.is_overfull()) rebuild_index(index);
    auto handle = static_cast<ActorHandle>(actors_.size());
    if (free_handles_.empty() && handle == actors_.capacity()) reserve(std::size_t{handle} + handle / 2 + 4);
    const auto place = place_in(by_id_, actors_, id);
    handles_follow_ids_ = handles_follow_ids_ && free_handles_.empty() && place == by_id_.end();
    if (free_handles_.empty()) {
        actors_.emplace_back();
        cold_states_.emplace_back();
        journal.resize(actors_.size());
    } else {
        handle = free_handles_.back();
        free_handles_.pop_back();
    }
    by_id_.insert(place, handle);
    actors_[handle].id = id;
    actors_[handle].role = spawn.role;
    cold_states_[handle].spawn = &spawn;
    wake_filter_.add(*spawn.role);
    recount(handle);
    if (npcs_by_type_) npcs_by_type_->insert({spawn.role->npc, id});
    if (spawn.role->script != nullptr)
        edit_optional_state(handle); // only an actor with optional state gets the upkeep that runs scripts
    if (!is_dynamic(id) && spawn.master != ActorId::none) minions_.add({spawn.master, id, handle});
    if (spawn.role->loots) {
        items_.each([&](Items::Place item_place, const Item& item) {
            if (item.owner == id) links(handle).loot.push_back(item_place);
        });
    }
    return handle;
}

void Scene::remove(ActorHandle handle) {
    announce(handle);
    note_presence(handle, false);
    set_counted(handle, false);
    hazards_.erase(handle);
    if (npcs_by_type_) npcs_by_type_->erase({actors_[handle].role->npc, actors_[handle].id});
    minions_.remove({master_of(handle), actors_[handle].id, handle});
    if (actors_[handle].optional_state != 0) edit_optional_state(handle).clear();
    if (handle < attackers_.size()) attackers_[handle] = 0;
    edit_combat_lists(handle).clear();
    trim_combat_lists(handle);
    edit_cold_state(handle) = {};
    Actor& actor = edit_self(handle);
    if (actor.index_position != Actor::unindexed) leave_index(actor);
    by_id_.erase(place_in(by_id_, actors_, actor.id));
    assign_fields(actor, FieldValues{});
    dirty.placed.push_back(handle);
    vacated_.push_back(handle);
    handles_follow_ids_ = false;
}

void Scene::add_item(const Item& item) {
    if (journal.active()) journal.add_change(now, item.dropper, item.number, Item{}, item);
    const Items::Place place = items_.add(item);
    if (const ActorHandle owner = find(item.owner); owner != no_actor && actors_[owner].role->loots) {
        links(owner).loot.push_back(place);
        wake(owner);
    }
}

void Scene::remove_item(Items::Place place) {
    const Item& item = items_[place];
    if (journal.active()) journal.add_change(now, item.dropper, item.number, item, Item{});
    if (const ActorHandle owner = find(item.owner); owner != no_actor && actors_[owner].role->loots) {
        links(owner).loot.erase_if([&](Items::Place own) { return own == place; });
        wake(owner);
    }
    items_.remove(place);
}

void Scene::set_own_state(const SceneState& state) {
    if (journal.active()) journal.add_change(now, ActorId::none, 0, own_state_, state);
    if (state.wave != own_state_.wave || state.wave_size != own_state_.wave_size) announce(Topic::wave());
    own_state_ = state;
}

void Scene::free_vacated_handles() {
    free_handles_.insert(free_handles_.end(), vacated_.begin(), vacated_.end());
    vacated_.clear();
}

void Scene::restart(std::uint64_t seed) {
    dice = Dice(seed);
    now = {};
    free_combat_lists_.clear();
    for (auto index = static_cast<std::uint32_t>(combat_lists_.size() - 1); index > 0; --index) {
        combat_lists_[index].clear();
        free_combat_lists_.push_back(index);
    }
    for (; optional_states_used_ > 0; --optional_states_used_) optional_states_[optional_states_used_]->clear();
    const auto clear = [](auto&... containers) { (containers.clear(), ...); };
    clear(events, dependents, dirty.edited, dirty.placed, dirty.awaited, actors_, cold_states_, items_, npcs_, players_,
          minions_, hazards_, by_id_, free_handles_, watches, fighting_members_, leading_members_, is_counted_,
          attackers_, modified_roles);
    trigger_timers.restart(plan.triggers.size());
    npcs_by_type_.reset();
    counted_actors_ = 0;
    std::apply(clear, scene_tables_);
    own_state_ = {};
    wake_filter_ = {};
    handles_follow_ids_ = true;
}

} // namespace npcsim
