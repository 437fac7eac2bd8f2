#pragma once

// A generic view of a scene's state, as a set of state records that are addressed by actor, record kind and key.
// Hashes, snapshots and diffs use only this view.

#include "core/digest.hpp"
#include "world/scene.hpp"

namespace npcsim {

struct StateRecord {
    ActorId id = ActorId::none;
    RecordKind record_kind = RecordKind::actor;
    std::uint32_t key = 0;
    FieldValues values{};
};

/// Calls `visit` with a blank record of each kind.
void each_record_kind(auto&& visit) {
    visit(Actor{});
    visit(ColdState{});
    CombatListState::each_list([&]<class Entry>(KeyedList<Entry> CombatListState::*) { visit(Entry{}); });
    visit(Item{});
    visit(SceneState{});
    OptionalState::each_record([&]<class Record>(Record OptionalState::*) { visit(Record{}); });
    OptionalState::each_list([&]<class Entry>(KeyedList<Entry> OptionalState::*) { visit(Entry{}); });
    each_scene_table({}, [&]<class Entries>(const Entries&) { visit(typename Entries::mapped_type{}); });
}

/// Calls `visit(id, key, record)` for each state record: the actors by id, the items by age, and then the scene's own.
void each_state_record(const Scene& scene, auto&& visit) {
    for (const ActorHandle handle : scene.by_id()) {
        const ActorId id = scene.actor(handle).id;
        visit(id, 0U, scene.actor(handle));
        visit(id, 0U, scene.cold_state(handle));
        const auto visit_entries = [&](const auto& list) {
            for (const auto& entry : list) visit(id, static_cast<std::uint32_t>(entry.key), entry);
        };
        CombatListState::each_list([&](auto list) { visit_entries(scene.combat_lists(handle).*list); });
        if (scene.actor(handle).optional_state == 0) continue;
        OptionalState::each_record([&](auto record) { visit(id, 0U, scene.optional_state(handle).*record); });
        OptionalState::each_list([&](auto list) { visit_entries(scene.optional_state(handle).*list); });
    }
    scene.items().each([&](Items::Place, const Item& item) { visit(item.dropper, item.number, item); });
    visit(ActorId::none, 0U, scene.own_state());
    each_scene_table(scene.scene_tables(), [&](const auto& scene_table) {
        for (const auto& [address, entry] : scene_table)
            visit(address.second, static_cast<std::uint32_t>(entry.key), entry);
    });
}

std::uint64_t hash_from_scratch(const Scene& scene);

/// Fills an empty scene with state records in the order of `each_state_record`, and rebuilds every cache. Throws
/// InputError for records that cannot be a state of this content.
class SceneLoader {
public:
    explicit SceneLoader(Scene& scene) : scene_(scene) {}

    void add(const StateRecord& state_record);
    void finish();

private:
    void add_actor(const StateRecord& state_record);
    void add_item(const StateRecord& state_record);
    void add_other(const StateRecord& state_record);
    void identify(ActorHandle handle);
    void link(ActorHandle handle);
    [[nodiscard]] ActorHandle handle_of(ActorId id) const;

    Scene& scene_;
};

} // namespace npcsim
