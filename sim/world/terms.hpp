#pragma once

// Seen from outside, a scene's state is a set of terms: records addressed by actor, part and key.
// Hashes, snapshots and diffs know nothing more about it.

#include "core/digest.hpp"
#include "world/scene.hpp"

namespace npcsim {

struct Term {
    ActorId id = ActorId::none;
    Part part = Part::actor;
    std::uint32_t key = 0;
    FieldValues values{};
};

/// Calls `visit` with a blank record of each part.
void each_part(auto&& visit) {
    visit(Actor{});
    visit(Details{});
    ListState::each_list([&]<class Entry>(KeyedList<Entry> ListState::*) { visit(Entry{}); });
    visit(Item{});
    visit(SceneState{});
    Extras::each_record([&]<class Record>(Record Extras::*) { visit(Record{}); });
    Extras::each_list([&]<class Entry>(KeyedList<Entry> Extras::*) { visit(Entry{}); });
    each_ledger({}, [&]<class Entries>(const Entries&) { visit(typename Entries::mapped_type{}); });
}

/// Calls `visit(id, key, record)` for each term: the actors by id, the items by age, the scene's own.
void each_term(const Scene& scene, auto&& visit) {
    for (const Slot slot : scene.by_id()) {
        const ActorId id = scene.actor(slot).id;
        visit(id, 0U, scene.actor(slot));
        visit(id, 0U, scene.details(slot));
        const auto visit_entries = [&](const auto& list) {
            for (const auto& entry : list) visit(id, static_cast<std::uint32_t>(entry.key), entry);
        };
        ListState::each_list([&](auto list) { visit_entries(scene.lists(slot).*list); });
        if (scene.actor(slot).extras == 0) continue;
        Extras::each_record([&](auto record) { visit(id, 0U, scene.extras(slot).*record); });
        Extras::each_list([&](auto list) { visit_entries(scene.extras(slot).*list); });
    }
    scene.items().each([&](Items::Place, const Item& item) { visit(item.dropper, item.number, item); });
    visit(ActorId::none, 0U, scene.own_state());
    each_ledger(scene.ledgers(), [&](const auto& ledger) {
        for (const auto& [address, entry] : ledger) visit(address.second, static_cast<std::uint32_t>(entry.key), entry);
    });
}

std::uint64_t hash_from_scratch(const Scene& scene);

/// Fills an empty scene with terms in the order of `each_term`, and rebuilds every cache. Terms that
/// cannot be this content's state throw InputError.
class SceneLoader {
public:
    explicit SceneLoader(Scene& scene) : scene_(scene) {}

    void add(const Term& term);
    void finish();

private:
    void add_actor(const Term& term);
    void add_item(const Term& term);
    void add_other(const Term& term);
    void identify(Slot slot);
    void link(Slot slot);
    [[nodiscard]] Slot slot_of(ActorId id) const;

    Scene& scene_;
};

} // namespace npcsim
