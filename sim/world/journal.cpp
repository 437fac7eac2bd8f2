#include "world/journal.hpp"

#include "world/scene.hpp"
#include "world/terms.hpp"

#include <algorithm>
#include <utility>

namespace npcsim {

void Journal::start(const Scene& scene, Tracking tracking) {
    tracking_ = tracking;
    scene_ = scene.plan.name_hash;
    log_.clear();
    if (!active()) return;
    hash_ = hash_from_scratch(scene);
    actor_digests_.assign(scene.slot_count(), 0);
    for (const Slot slot : scene.by_id()) {
        actor_digests_[slot] = term_digest(scene_, scene.actor(slot).id, 0, scene.actor(slot));
    }
}

template <class Record> void Journal::Copies<Record>::take(Slot slot, const Record& record) {
    if (slot >= taken.size()) taken.resize(slot + 1);
    if (taken[slot]) return;
    taken[slot] = true;
    if (slots.size() == records.size()) records.push_back(record);
    else records[slots.size()] = record;
    slots.push_back(slot);
}

void Journal::before_edit(Slot slot, const Actor& actor) { actors_.take(slot, actor); }
void Journal::before_edit(Slot slot, const Details& details) { details_.take(slot, details); }
void Journal::before_edit(Slot slot, const ListState& lists) { lists_.take(slot, lists); }

void Journal::before_edit(Slot slot, const Extras& extras) { extras_.take(slot, extras); }

void Journal::account_actor(Tick now, Slot slot, const Actor& before, const Actor& after) {
    if (same_fields(before, after)) return;
    const std::uint64_t fresh = term_digest(scene_, after.id, 0, after);
    hash_ += fresh - std::exchange(actor_digests_[slot], fresh);
    if (tracking_ == Tracking::changes) log_.add(now, after.id, 0, before, after);
}

template <class Entry>
void Journal::account_list(Tick now, ActorId id, const KeyedList<Entry>& before, const KeyedList<Entry>& after) {
    const Entry absent;
    auto old_entry = before.begin();
    auto new_entry = after.begin();
    while (old_entry != before.end() || new_entry != after.end()) {
        const bool was = old_entry != before.end() && (new_entry == after.end() || old_entry->key <= new_entry->key);
        const bool is = new_entry != after.end() && (old_entry == before.end() || new_entry->key <= old_entry->key);
        const auto key = static_cast<std::uint32_t>(was ? old_entry->key : new_entry->key);
        const Entry& old_value = was ? *old_entry++ : absent;
        const Entry& new_value = is ? *new_entry++ : absent;
        account(now, id, key, old_value, new_value);
    }
}

// The schedules touch actors in different orders, and a recording must not show which one ran: so the
// log goes by id. A sum needs no order.
template <class Record> void Journal::settle_part(const Scene& scene, Copies<Record>& copies, auto&& settle_one) {
    order_.clear();
    for (std::size_t copy = 0; copy < copies.slots.size(); ++copy) {
        order_.push_back(std::uint64_t{number_of(scene.actor(copies.slots[copy]).id)} << 32 | copy);
    }
    if (tracking_ == Tracking::changes) std::sort(order_.begin(), order_.end());
    for (const std::uint64_t id_and_copy : order_) {
        const auto copy = static_cast<std::uint32_t>(id_and_copy);
        copies.taken[copies.slots[copy]] = false;
        settle_one(copies.slots[copy], copies.records[copy]);
    }
    copies.slots.clear();
}

void Journal::settle(const Scene& scene) {
    actor_digests_.resize(scene.slot_count());
    settle_part(scene, actors_,
                [&](Slot slot, const Actor& before) { account_actor(scene.now, slot, before, scene.actor(slot)); });
    settle_part(scene, details_, [&](Slot slot, const Details& before) {
        account(scene.now, scene.actor(slot).id, 0, before, scene.details(slot));
    });
    settle_part(scene, lists_, [&](Slot slot, const ListState& before) {
        ListState::each_list(
            [&](auto list) { account_list(scene.now, scene.actor(slot).id, before.*list, scene.lists(slot).*list); });
    });
    if (extras_.slots.empty()) return;
    settle_part(scene, extras_, [&](Slot slot, const Extras& before) {
        const ActorId id = scene.actor(slot).id;
        Extras::each_record(
            [&](auto record) { account(scene.now, id, 0, before.*record, scene.extras(slot).*record); });
        Extras::each_list([&](auto list) { account_list(scene.now, id, before.*list, scene.extras(slot).*list); });
    });
}

} // namespace npcsim
