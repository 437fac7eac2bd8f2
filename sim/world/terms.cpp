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
    default: add_other(term);
    }
}

void SceneLoader::add_other(const Term& term) {
    const auto add_entry = [&]<class Entry>(KeyedList<Entry>& list) {
        assign_fields(list.at(static_cast<typename KeyedList<Entry>::Key>(term.key)), term.values);
    };
    ListState::each_list([&]<class Entry>(KeyedList<Entry> ListState::*list) {
        if (Entry::part == term.part) add_entry(scene_.edit_lists(slot_of(term.id)).*list);
    });
    Extras::each_list([&]<class Entry>(KeyedList<Entry> Extras::*list) {
        if (Entry::part == term.part) add_entry(scene_.edit_extras(slot_of(term.id)).*list);
    });
    Extras::each_record([&]<class Record>(Record Extras::*record) {
        if (Record::part == term.part) assign_fields(scene_.edit_extras(slot_of(term.id)).*record, term.values);
    });
    each_ledger(scene_.ledgers(), [&]<class Entries>(const Entries&) {
        typename Entries::mapped_type entry;
        if (entry.part != term.part) return;
        entry.key = static_cast<decltype(entry.key)>(term.key);
        assign_fields(entry, term.values);
        scene_.record(entry, term.id);
    });
}

void SceneLoader::add_actor(const Term& term) {
    const Content& content = scene_.content;
    // One that was made during the run gets any mould for now: a later term says which.
    const Spawn* spawn =
        is_made(term.id) && !content.moulds.empty() ? &content.moulds.front() : content.spawn_of(term.id);
    require(spawn != nullptr, term.id, " has no spawn");
    require(scene_.find(term.id) == no_slot, term.id, " is there twice");
    const std::uint32_t home_scene = is_made(term.id) ? scene_.plan.index : spawn->scene;
    require(spawn->role->is_player() || home_scene == scene_.plan.index, term.id, " is in another scene");

    Actor& actor = scene_.edit(scene_.add(term.id, *spawn));
    assign_fields(actor, term.values);
    require(scene_.grid.has_open(actor.cell), term.id, " stands on a blocked cell");
    require(content.scenes[home_scene].grid->has_open(actor.home), term.id, " lives on a blocked cell");
    require(index_of(actor.state) < count_of<State> && actor.facing < direction_count, term.id,
            " is in no known state");
}

void SceneLoader::add_item(const Term& term) {
    Item item;
    item.dropper = term.id;
    item.number = term.key;
    assign_fields(item, term.values);
    require(scene_.grid.has_open(item.cell) && item.count > 0, term.id, " dropped an item on a blocked cell");
    scene_.add_item(item);
}

void SceneLoader::finish() {
    for (const Slot slot : scene_.by_id()) link(slot);
}

void SceneLoader::identify(Slot slot) {
    const ActorId id = scene_.actor(slot).id;
    const Extras& extras = scene_.extras(slot);
    if (is_made(id)) {
        const Spawn* mould = scene_.content.mould_named(extras.identity.mould);
        require(mould != nullptr, id, " was made by something that is gone");
        scene_.edit_details(slot).spawn = mould;
    }
    for (const Dose& dose : extras.statuses) {
        require(row_named(scene_.content.statuses, dose.key) != nullptr, id, " is under a status that is gone");
    }
    scene_.assume_identity(slot);
    if (extras.warmup.began) scene_.add_hazard(slot);
}

void SceneLoader::link(Slot slot) {
    const Actor& actor = scene_.actor(slot);
    if (actor.extras != 0 || is_made(actor.id)) identify(slot);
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
