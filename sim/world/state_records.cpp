#include "world/state_records.hpp"

#include "core/error.hpp"

#include <string>

namespace npcsim {
namespace {

void require(bool holds, ActorId id, const char* problem) {
    if (!holds)
        throw InputError("the saved state does not fit the scenario: actor " + std::to_string(number_of(id)) + problem);
}

} // namespace

std::uint64_t hash_from_scratch(const Scene& scene) {
    std::uint64_t hash = 0;
    each_state_record(scene, [&](ActorId id, std::uint32_t key, const auto& record) {
        hash += record_digest(scene.plan.name_hash, id, key, record);
    });
    return hash;
}

void SceneLoader::add(const StateRecord& state_record) {
    switch (state_record.record_kind) {
    case RecordKind::actor: add_actor(state_record); return;
    case RecordKind::cold_state:
        assign_fields(scene_.edit_cold_state(handle_of(state_record.id)), state_record.values);
        return;
    case RecordKind::item: add_item(state_record); return;
    case RecordKind::scene: {
        SceneState state;
        assign_fields(state, state_record.values);
        scene_.set_own_state(state);
        return;
    }
    default: add_other(state_record);
    }
}

void SceneLoader::add_other(const StateRecord& state_record) {
    const auto add_entry = [&]<class Entry>(KeyedList<Entry>& list) {
        assign_fields(list.at(static_cast<typename KeyedList<Entry>::Key>(state_record.key)), state_record.values);
    };
    CombatListState::each_list([&]<class Entry>(KeyedList<Entry> CombatListState::*list) {
        if (Entry::record_kind == state_record.record_kind)
            add_entry(scene_.edit_combat_lists(handle_of(state_record.id)).*list);
    });
    OptionalState::each_list([&]<class Entry>(KeyedList<Entry> OptionalState::*list) {
        if (Entry::record_kind == state_record.record_kind)
            add_entry(scene_.edit_optional_state(handle_of(state_record.id)).*list);
    });
    OptionalState::each_record([&]<class Record>(Record OptionalState::*record) {
        if (Record::record_kind == state_record.record_kind)
            assign_fields(scene_.edit_optional_state(handle_of(state_record.id)).*record, state_record.values);
    });
    each_scene_table(scene_.scene_tables(), [&]<class Entries>(const Entries&) {
        typename Entries::mapped_type entry;
        if (entry.record_kind != state_record.record_kind) return;
        entry.key = static_cast<decltype(entry.key)>(state_record.key);
        assign_fields(entry, state_record.values);
        scene_.set_table_entry(entry, state_record.id);
    });
}

void SceneLoader::add_actor(const StateRecord& state_record) {
    const Content& content = scene_.content;
    // A dynamic actor gets any spawn template for now. Its identity record, which comes later, names the right one.
    const Spawn* spawn = is_dynamic(state_record.id) && !content.spawn_templates.empty()
                             ? &content.spawn_templates.front()
                             : content.spawn_of(state_record.id);
    require(spawn != nullptr, state_record.id, " has no spawn");
    require(scene_.find(state_record.id) == no_actor, state_record.id, " is there twice");
    // A pet may have travelled with its master. It then has a new home, where a player keeps its first one.
    const bool may_be_anywhere =
        is_dynamic(state_record.id) || spawn->role->is_player() || spawn->master != ActorId::none;
    require(may_be_anywhere || spawn->scene == scene_.plan.index, state_record.id, " is in another scene");
    const std::uint32_t home_scene = spawn->role->is_player() ? spawn->scene : scene_.plan.index;

    Actor& actor = scene_.edit(scene_.add(state_record.id, *spawn));
    assign_fields(actor, state_record.values);
    require(scene_.grid.has_open(actor.cell), state_record.id, " stands on a blocked cell");
    require(content.scenes[home_scene].grid->has_open(actor.home), state_record.id, " lives on a blocked cell");
    require(index_of(actor.state) < count_of<State> && actor.facing < direction_count, state_record.id,
            " is in no known state");
}

void SceneLoader::add_item(const StateRecord& state_record) {
    Item item;
    item.dropper = state_record.id;
    item.number = state_record.key;
    assign_fields(item, state_record.values);
    require(scene_.grid.has_open(item.cell) && item.count > 0, state_record.id, " dropped an item on a blocked cell");
    scene_.add_item(item);
}

void SceneLoader::finish() {
    for (const ActorHandle handle : scene_.by_id()) link(handle);
}

void SceneLoader::identify(ActorHandle handle) {
    const ActorId id = scene_.actor(handle).id;
    const OptionalState& optional_state = scene_.optional_state(handle);
    if (is_dynamic(id)) {
        const auto* spawn_template = scene_.content.named<Spawn>(optional_state.identity.spawn_template);
        require(spawn_template != nullptr, id, " was made by something that is gone");
        scene_.edit_cold_state(handle).spawn = spawn_template;
    }
    for (const StatusInstance& instance : optional_state.statuses) {
        require(scene_.content.named<Status>(instance.status()) != nullptr, id, " is under a status that is gone");
    }
    for (const InFlight& flight : optional_state.in_flight)
        require(scene_.content.named<Effect>(flight.effect) != nullptr, id,
                " is about to be hit by an effect that is gone");
    scene_.refresh_role(handle);
    if (optional_state.warmup.began) scene_.add_hazard(handle);
    scene_.dependents.add(scene_, handle);
}

void SceneLoader::link(ActorHandle handle) {
    const Actor& actor = scene_.actor(handle);
    if (actor.optional_state != 0 || is_dynamic(actor.id)) identify(handle);
    scene_.place(handle, actor.cell);
    scene_.recount(handle);
    const bool target_is_hated =
        actor.target == ActorId::none || scene_.combat_lists(handle).hate.find(actor.target) != nullptr;
    require(target_is_hated, actor.id, " has a target that it does not hate");
    if (actor.combat_lists == 0) return;
    CombatLists& combat_lists = scene_.edit_combat_lists(handle);
    scene_.set_shown_target(handle, actor.target);
    for (HateEntry& entry : combat_lists.hate) {
        entry.handle = handle_of(entry.key);
        scene_.links(entry.handle).haters.push_back(handle);
    }
    for (IgnoreEntry& entry : combat_lists.ignore_list) {
        entry.handle = handle_of(entry.key);
        scene_.links(entry.handle).ignored_by.push_back(handle);
    }
}

ActorHandle SceneLoader::handle_of(ActorId id) const {
    const ActorHandle handle = scene_.find(id);
    require(handle != no_actor, id, " is missing");
    return handle;
}

} // namespace npcsim
