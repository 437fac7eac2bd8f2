#include "world/journal.hpp"

#include "world/scene.hpp"
#include "world/state_records.hpp"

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
    make_room(scene.handle_count());
    for (const ActorHandle handle : scene.by_id()) {
        const ActorId id = scene.actor(handle).id;
        digests_[handle] = {record_digest(scene_, id, 0, scene.actor(handle)),
                            record_digest(scene_, id, 0, scene.cold_state(handle))};
    }
}

void Journal::make_room(std::size_t handles) {
    if (!active()) return;
    digests_.resize(handles);
    std::apply([&](auto&... copies) { (copies.taken.resize(handles), ...); }, copies_);
}

// Equal bytes are the quickest proof of no change. A difference in padding or in a cache only costs a needless digest.
template <class Record>
void Journal::account_cached(Tick now, ActorId id, const Record& before, const Record& after,
                             std::uint64_t& known_digest) {
    if (std::memcmp(&before, &after, sizeof(Record)) == 0) return; // NOLINT(*-memory-comparison)
    const std::uint64_t fresh = record_digest(scene_, id, 0, after);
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

// The two schedules edit actors in different orders, and a recording must not show which schedule ran, so the log is
// sorted by id. The hash is a sum, and needs no order.
template <class Record> void Journal::settle_records(const Scene& scene, auto&& settle_one) {
    auto& copies = std::get<Copies<Record>>(copies_);
    if (copies.handles.empty()) return;
    const bool goes_by_id = tracking_ == Tracking::changes && copies.handles.size() > 1;
    if (goes_by_id) {
        order_.clear();
        for (const ActorHandle handle : copies.handles)
            order_.push_back(std::uint64_t{number_of(scene.actor(handle).id)} << 32 | order_.size());
        std::sort(order_.begin(), order_.end());
    }
    for (std::size_t i = 0; i < copies.handles.size(); ++i) {
        const std::size_t copy = goes_by_id ? static_cast<std::uint32_t>(order_[i]) : i;
        const ActorHandle handle = copies.handles[copy];
        copies.taken[handle].value = false;
        settle_one(handle, scene.actor(handle).id, copies.records[copy]);
    }
    copies.handles.clear();
}

void Journal::settle(const Scene& scene) {
    const Tick now = scene.now;
    settle_records<Actor>(scene, [&](ActorHandle handle, ActorId id, const Actor& before) {
        account_cached(now, id, before, scene.actor(handle), digests_[handle].actor);
    });
    settle_records<ColdState>(scene, [&](ActorHandle handle, ActorId id, const ColdState& before) {
        account_cached(now, id, before, scene.cold_state(handle), digests_[handle].cold_state);
    });
    settle_records<CombatListState>(scene, [&](ActorHandle handle, ActorId id, const CombatListState& before) {
        CombatListState::each_list(
            [&](auto list) { account_list(now, id, before.*list, scene.combat_lists(handle).*list); });
    });
    settle_records<OptionalState>(scene, [&](ActorHandle handle, ActorId id, const OptionalState& before) {
        OptionalState::each_record(
            [&](auto record) { account(now, id, 0, before.*record, scene.optional_state(handle).*record); });
        OptionalState::each_list(
            [&](auto list) { account_list(now, id, before.*list, scene.optional_state(handle).*list); });
    });
}

} // namespace npcsim
