#include "world/journal.hpp"

#include "world/scene.hpp"
#include "world/terms.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace npcsim {

void Journal::start(const Scene& scene, Tracking tracking) {
    tracking_ = tracking;
    scene_ = scene.plan.name_hash;
    log_.clear();
    if (!active()) return;
    hash_ = hash_from_scratch(scene);
    digests_.clear();
    make_room(scene.slot_count());
    for (const Slot slot : scene.by_id()) {
        const ActorId id = scene.actor(slot).id;
        digests_[slot] = {term_digest(scene_, id, 0, scene.actor(slot)),
                          term_digest(scene_, id, 0, scene.details(slot))};
    }
}

void Journal::make_room(std::size_t slots) {
    if (!active()) return;
    digests_.resize(slots);
    std::apply([&](auto&... copies) { (copies.taken.resize(slots), ...); }, copies_);
}

// Equal bytes are the quickest proof of no change. Bytes that are no field can only cost a needless digest.
template <class Record>
void Journal::account_own(Tick now, ActorId id, const Record& before, const Record& after,
                          std::uint64_t& known_digest) {
    if (std::memcmp(&before, &after, sizeof(Record)) == 0) return; // NOLINT(*-memory-comparison)
    const std::uint64_t fresh = term_digest(scene_, id, 0, after);
    hash_ += fresh - std::exchange(known_digest, fresh);
    if (tracking_ == Tracking::changes) log_.add(now, id, 0, before, after);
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
template <class Record> void Journal::settle_part(const Scene& scene, auto&& settle_one) {
    auto& copies = std::get<Copies<Record>>(copies_);
    if (copies.slots.empty()) return;
    const bool goes_by_id = tracking_ == Tracking::changes && copies.slots.size() > 1;
    if (goes_by_id) {
        order_.clear();
        for (const Slot slot : copies.slots)
            order_.push_back(std::uint64_t{number_of(scene.actor(slot).id)} << 32 | order_.size());
        std::sort(order_.begin(), order_.end());
    }
    for (std::size_t i = 0; i < copies.slots.size(); ++i) {
        const std::size_t copy = goes_by_id ? static_cast<std::uint32_t>(order_[i]) : i;
        const Slot slot = copies.slots[copy];
        copies.taken[slot].value = false;
        settle_one(slot, scene.actor(slot).id, copies.records[copy]);
    }
    copies.slots.clear();
}

void Journal::settle(const Scene& scene) {
    const Tick now = scene.now;
    settle_part<Actor>(scene, [&](Slot slot, ActorId id, const Actor& before) {
        account_own(now, id, before, scene.actor(slot), digests_[slot].actor);
    });
    settle_part<Details>(scene, [&](Slot slot, ActorId id, const Details& before) {
        account_own(now, id, before, scene.details(slot), digests_[slot].details);
    });
    settle_part<ListState>(scene, [&](Slot slot, ActorId id, const ListState& before) {
        ListState::each_list([&](auto list) { account_list(now, id, before.*list, scene.lists(slot).*list); });
    });
    settle_part<Extras>(scene, [&](Slot slot, ActorId id, const Extras& before) {
        Extras::each_record([&](auto record) { account(now, id, 0, before.*record, scene.extras(slot).*record); });
        Extras::each_list([&](auto list) { account_list(now, id, before.*list, scene.extras(slot).*list); });
    });
}

} // namespace npcsim
