#pragma once

#include "core/digest.hpp"
#include "world/change_log.hpp"
#include "world/optional_state.hpp"

#include <tuple>

namespace npcsim {

/// What the journal keeps: nothing, the hash, or the hash and a log of changed fields. The choice has no effect on the
/// simulation.
enum class Tracking : std::uint8_t { none, hashes, changes };

/// `key` tells apart the entries of one list, such as the enemies on a hate list. It is 0 for other records.
template <class Record>
std::uint64_t record_digest(std::uint64_t scene_name_hash, ActorId id, std::uint32_t key, const Record& record) {
    return digest({scene_name_hash, id, static_cast<std::uint8_t>(Record::record_kind), key}, record);
}

class Scene;

/// Keeps a scene's hash up to date, at a cost proportional to the changes.
///
/// A record is one struct of the state, such as an `Actor` or one entry of its hate list. A digest is the hash of one
/// record, and the scene's hash is the sum of all its digests, modulo 2^64. The journal copies a record before the
/// tick's first edit to it. When the tick is over, the journal subtracts the copy's digest and adds the edited
/// record's.
class Journal {
public:
    /// Starts tracking from the scene's current state.
    void start(const Scene& scene, Tracking tracking);
    /// Call this when the scene has grown to this many actors.
    void resize(std::size_t actor_count);

    [[nodiscard]] Tracking tracking() const { return tracking_; }
    [[nodiscard]] bool active() const { return tracking_ != Tracking::none; }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] ChangeLog& log() { return log_; }

    /// The scene calls this before each write to an actor's record. Only the first call in a tick makes a copy.
    template <class Record> void before_edit(ActorHandle handle, const Record& record) {
        auto& copies = std::get<Copies<Record>>(copies_);
        if (active() && !copies.is_copied[handle].value) copies.save_copy(handle, record);
    }

    /// For a caller that holds both versions of a record, such as an item: updates the hash and the log immediately.
    /// The journal must be active.
    template <class Record>
    void add_change(Tick now, ActorId id, std::uint32_t key, const Record& before, const Record& after) {
        if (same_fields(before, after)) return;
        hash_ += record_digest(scene_name_hash_, id, key, after) - record_digest(scene_name_hash_, id, key, before);
        if (tracking_ == Tracking::changes) log_.add(now, id, key, before, after);
    }

    /// Ends the tick: adds the changes of all edited records to the hash and the log.
    void end_tick(const Scene& scene);

private:
    /// A bool of one byte, because `std::vector<bool>` would cost a shift and a mask for each edit.
    struct Flag {
        bool value = false;
    };

    /// Copies of the edited records of one kind, as they were when the tick began.
    template <class Record> struct Copies {
        std::vector<ActorHandle> handles;
        /// One for each of `handles`, and then unused ones, whose lists keep their capacity for a later tick.
        std::vector<Record> records;
        std::vector<Flag> is_copied; // by handle

        [[gnu::noinline]] void save_copy(ActorHandle handle, const Record& record) {
            is_copied[handle].value = true;
            if (handles.size() == records.size()) [[unlikely]]
                records.emplace_back();
            records[handles.size()] = record;
            handles.push_back(handle);
        }
    };

    /// The cached digests of the two records that every actor has. Those are edited most, and the cache saves
    /// computing the old digest again.
    struct Digests {
        std::uint64_t actor = 0;
        std::uint64_t cold_state = 0;
    };

    template <class Record> void each_edited(const Scene& scene, auto&& visit);
    template <class Record>
    void add_cached_change(Tick now, ActorId id, const Record& before, const Record& after,
                           std::uint64_t& known_digest);
    template <class Entry>
    void add_list_changes(Tick now, ActorId id, const KeyedList<Entry>& before, const KeyedList<Entry>& after);

    Tracking tracking_ = Tracking::none;
    std::uint64_t scene_name_hash_ = 0;
    std::uint64_t hash_ = 0;
    ChangeLog log_;
    std::vector<Digests> digests_; // by handle
    std::tuple<Copies<Actor>, Copies<ColdState>, Copies<CombatListState>, Copies<OptionalState>> copies_;
    std::vector<std::uint64_t> log_order_; // scratch for sorting the copies by actor: the id above, the index below
};

} // namespace npcsim
