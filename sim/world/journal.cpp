#include "world/journal.hpp"

#include "world/scene.hpp"
#include "world/state_records.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace npcsim {

void Journal::start(const Scene& scene, Tracking tracking) {
    tracking_ = tracking;
    scene_name_hash_ = scene.plan.name_hash;
    log_.clear();
    if (!active()) return;
    hash_ = hash_from_scratch(scene);
    digests_.clear();
    resize(scene.handle_count());
    for (const ActorHandle handle : scene.by_id()) {
        const ActorId id = scene.actor(handle).id;
        digests_[handle] = {record_digest(scene_name_hash_, id, 0, scene.actor(handle)),
                            record_digest(scene_name_hash_, id, 0, scene.cold_state(handle))};
    }
}

void Journal::resize(std::size_t actor_count) {
    if (!active()) return;
    digests_.resize(actor_count);
    std::apply([&](auto&... copies) { (copies.is_copied.resize(actor_count), ...); }, copies_);
}

// Equal bytes are the quickest proof of no change. A difference in padding or in a cache only costs a needless digest.
template <class Record>
void Journal::add_cached_change(Tick now, ActorId id, const Record& before, const Record& after,
                                std::uint64_t& known_digest) {
    if (std::memcmp(&before, &after, sizeof(Record)) == 0) return; // NOLINT(*-memory-comparison)
    const std::uint64_t fresh = record_digest(scene_name_hash_, id, 0, after);
    hash_ += fresh - std::exchange(known_digest, fresh);
    if (tracking_ == Tracking::changes) log_.add(now, id, 0, before, after);
}

template <class Entry>
void Journal::add_list_changes(Tick now, ActorId id, const KeyedList<Entry>& before, const KeyedList<Entry>& after) {
    const Entry absent;
    auto old_entry = before.begin();
    auto new_entry = after.begin();
    while (old_entry != before.end() || new_entry != after.end()) {
        const bool was = old_entry != before.end() && (new_entry == after.end() || old_entry->key <= new_entry->key);
        const bool is = new_entry != after.end() && (old_entry == before.end() || new_entry->key <= old_entry->key);
        const auto key = static_cast<std::uint32_t>(was ? old_entry->key : new_entry->key);
        const Entry& old_value = was ? *old_entry++ : absent;
        const Entry& new_value = is ? *new_entry++ : absent;
        add_change(now, id, key, old_value, new_value);
    }
}

// The two schedules edit actors in different orders, and a recording must not show which schedule ran, so the log is
// sorted by id. The hash is a sum, and needs no order.
template <class Record> void Journal::each_edited(const Scene& scene, auto&& visit) {
    auto& copies = std::get<Copies<Record>>(copies_);
    if (copies.handles.empty()) return;
    const bool goes_by_id = tracking_ == Tracking::changes && copies.handles.size() > 1;
    if (goes_by_id) {
        log_order_.clear();
        for (const ActorHandle handle : copies.handles)
            log_order_.push_back(std::uint64_t{number_of(scene.actor(handle).id)} << 32 | log_order_.size());
        std::sort(log_order_.begin(), log_order_.end());
    }
    for (std::size_t i = 0; i < copies.handles.size(); ++i) {
        const std::size_t copy = goes_by_id ? static_cast<std::uint32_t>(log_order_[i]) : i;
        const ActorHandle handle = copies.handles[copy];
        copies.is_copied[handle].value = false;
        visit(handle, scene.actor(handle).id, copies.records[copy]);
    }
    copies.handles.clear();
}

void Journal::end_tick(const Scene& scene) {
    const Tick now = scene.now;
    each_edited<Actor>(scene, [&](ActorHandle handle, ActorId id, const Actor& before) {
        add_cached_change(now, id, before, scene.actor(handle), digests_[handle].actor);
    });
    each_edited<ColdState>(scene, [&](ActorHandle handle, ActorId id, const ColdState& before) {
        add_cached_change(now, id, before, scene.cold_state(handle), digests_[handle].cold_state);
    });
    each_edited<CombatListState>(scene, [&](ActorHandle handle, ActorId id, const CombatListState& before) {
        CombatListState::each_list(
            [&](auto list) { add_list_changes(now, id, before.*list, scene.combat_lists(handle).*list); });
    });
    each_edited<OptionalState>(scene, [&](ActorHandle handle, ActorId id, const OptionalState& before) {
        OptionalState::each_record(
            [&](auto record) { add_change(now, id, 0, before.*record, scene.optional_state(handle).*record); });
        OptionalState::each_list(
            [&](auto list) { add_list_changes(now, id, before.*list, scene.optional_state(handle).*list); });
    });
}

} // namespace npcsim
