#pragma once

#include "core/digest.hpp"
#include "world/change_log.hpp"
#include "world/optional_state.hpp"

#include <tuple>

namespace npcsim {

/// How much the journal tracks. Tracking never changes a run.
enum class Tracking : std::uint8_t { none, hashes, changes };

template <class Record>
std::uint64_t record_digest(std::uint64_t scene, ActorId id, std::uint32_t key, const Record& record) {
    return digest({scene, id, static_cast<std::uint8_t>(Record::record_kind), key}, record);
}

class Scene;

/// Keeps a scene's hash up to date, at a cost proportional to the changes. The journal copies each record before the
/// tick's first edit to it, and compares the two when the tick is over.
class Journal {
public:
    /// Starts tracking from the scene's current state.
    void start(const Scene& scene, Tracking tracking);
    /// Call this when the scene has grown to `handles` actors.
    void make_room(std::size_t handles);

    [[nodiscard]] bool active() const { return tracking_ != Tracking::none; }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] ChangeLog& log() { return log_; }

    template <class Record> void before_edit(ActorHandle handle, const Record& record) {
        auto& copies = std::get<Copies<Record>>(copies_);
        if (active() && !copies.taken[handle].value) copies.take(handle, record);
    }

    /// Adds one record's change to the hash and the log at once, without a copy.
    template <class Record>
    void account(Tick now, ActorId id, std::uint32_t key, const Record& before, const Record& after) {
        if (same_fields(before, after)) return;
        hash_ += record_digest(scene_, id, key, after) - record_digest(scene_, id, key, before);
        if (tracking_ == Tracking::changes) log_.add(now, id, key, before, after);
    }

    /// Ends the tick: adds the changes of all edited records to the hash and the log.
    void settle(const Scene& scene);

private:
    /// `std::vector<bool>` would cost a shift and a mask for each edit.
    struct Flag {
        bool value = false;
    };

    /// Copies of the edited records of one kind, as they were when the tick began.
    template <class Record> struct Copies {
        std::vector<ActorHandle> handles;
        std::vector<Record> records; // never shrinks, so that lists keep their memory
        std::vector<Flag> taken;     // by handle

        [[gnu::noinline]] void take(ActorHandle handle, const Record& record) {
            taken[handle].value = true;
            if (handles.size() == records.size()) [[unlikely]]
                records.emplace_back();
            records[handles.size()] = record;
            handles.push_back(handle);
        }
    };

    /// The cached digests of the two records that every actor has. Those are edited most, and with the cache a change
    /// costs one digest and not two.
    struct Digests {
        std::uint64_t actor = 0;
        std::uint64_t cold_state = 0;
    };

    template <class Record> void settle_records(const Scene& scene, auto&& settle_one);
    template <class Record>
    void account_cached(Tick now, ActorId id, const Record& before, const Record& after, std::uint64_t& known_digest);
    template <class Entry>
    void account_list(Tick now, ActorId id, const KeyedList<Entry>& before, const KeyedList<Entry>& after);

    Tracking tracking_ = Tracking::none;
    std::uint64_t scene_ = 0;
    std::uint64_t hash_ = 0;
    ChangeLog log_;
    std::vector<Digests> digests_; // by handle
    std::tuple<Copies<Actor>, Copies<ColdState>, Copies<CombatListState>, Copies<OptionalState>> copies_;
    std::vector<std::uint64_t> order_;
};

} // namespace npcsim
