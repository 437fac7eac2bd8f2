#include "world/terms.hpp"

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
    each_term(scene, [&](ActorId id, std::uint32_t key, const auto& record) {
        hash += term_digest(scene.plan.name_hash, id, key, record);
    });
    return hash;
}

void SceneLoader::add(const Term& term) {
    switch (term.part) {
    case Part::actor: add_actor(term); return;
    case Part::details: assign_fields(scene_.edit_details(slot_of(term.id)), term.values); return;
    case Part::item: add_item(term); return;
    case Part::scene: {
        SceneState state;
        assign_fields(state, term.values);
        scene_.set_own_state(state);
        return;
    }
    default:
        ListState::each_list([&]<class Entry>(KeyedList<Entry> ListState::*list) {
            if (Entry::part != term.part) return;
            const auto key = static_cast<typename KeyedList<Entry>::Key>(term.key);
            assign_fields((scene_.edit_lists(slot_of(term.id)).*list).at(key), term.values);
        });
    }
}

void SceneLoader::add_actor(const Term& term) {
    const Spawn* spawn = scene_.content.spawn_of(term.id);
    require(spawn != nullptr, term.id, " has no spawn");
    require(scene_.find(term.id) == no_slot, term.id, " is there twice");
    require(spawn->role->is_player() || spawn->scene == scene_.plan.index, term.id, " is in another scene");
    Actor& actor = scene_.edit(scene_.add(term.id, *spawn));
    assign_fields(actor, term.values);
    const auto is_open = [](const Grid& grid, Cell cell) { return grid.bounds().contains(cell) && grid.is_open(cell); };
    require(is_open(scene_.grid, actor.cell), term.id, " stands on a blocked cell");
    require(is_open(*scene_.content.scenes[spawn->scene].grid, actor.home), term.id, " lives on a blocked cell");
    require(index_of(actor.state) < count_of<State> && actor.facing < direction_count, term.id,
            " is in no known state");
}

void SceneLoader::add_item(const Term& term) {
    Item item;
    item.dropper = term.id;
    item.number = term.key;
    assign_fields(item, term.values);
    const bool fits = scene_.grid.bounds().contains(item.cell) && scene_.grid.is_open(item.cell) && item.count > 0;
    require(fits, term.id, " dropped an item on a blocked cell");
    scene_.add_item(item);
}

void SceneLoader::finish() {
    for (const Slot slot : scene_.by_id()) link(slot);
}

void SceneLoader::link(Slot slot) {
    const Actor& actor = scene_.actor(slot);
    scene_.place(slot, actor.cell);
    const bool target_is_hated = actor.target == ActorId::none || scene_.lists(slot).hate.find(actor.target) != nullptr;
    require(target_is_hated, actor.id, " has a target that it does not hate");
    if (actor.lists == 0) return;
    Lists& lists = scene_.edit_lists(slot);
    lists.links.shown_target = actor.target;
    for (HateEntry& entry : lists.hate) {
        entry.slot = slot_of(entry.key);
        scene_.links(entry.slot).haters.push_back(slot);
    }
    for (Shun& entry : lists.shunned) {
        entry.slot = slot_of(entry.key);
        scene_.links(entry.slot).shunners.push_back(slot);
    }
}

Slot SceneLoader::slot_of(ActorId id) const {
    const Slot slot = scene_.find(id);
    require(slot != no_slot, id, " is missing");
    return slot;
}

} // namespace npcsim
