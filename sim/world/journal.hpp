#pragma once

#include "core/digest.hpp"
#include "world/extras.hpp"

#include <cstdint>
#include <vector>

namespace npcsim {

/// How closely a run is followed. Following it never changes it.
enum class Tracking : std::uint8_t { none, hashes, changes };

struct FieldChange {
    std::int64_t before = 0;
    std::int64_t after = 0;
};

/// One term's change in one tick.
struct Change {
    Tick tick;
    ActorId id = ActorId::none;
    std::uint32_t key = 0;
    Part part = Part::actor;
    std::uint32_t tags = 0; // a bit for each field that changed; none if the term is gone
};

struct ChangeLog {
    std::vector<Change> changes;
    std::vector<FieldChange> fields; // of each change in turn, by tag

    template <class Record>
    void add(Tick tick, ActorId id, std::uint32_t key, const Record& before, const Record& after) {
        FieldValues old_values; // NOLINT(*-member-init): only the listed tags are read
        each_field(before, [&](unsigned tag, std::int64_t value) { old_values[tag] = value; });
        std::uint32_t tags = 0;
        bool exists = false;
        const std::size_t first = fields.size();
        each_field(after, [&](unsigned tag, std::int64_t value) {
            exists = exists || value != 0;
            if (value == old_values[tag]) return;
            tags |= std::uint32_t{1} << tag;
            fields.push_back({old_values[tag], value});
        });
        if (!exists) fields.resize(first);
        if (tags != 0) changes.push_back({tick, id, key, Record::part, exists ? tags : 0});
    }

    void clear() {
        changes.clear();
        fields.clear();
    }
};

template <class Record>
std::uint64_t term_digest(std::uint64_t scene, ActorId id, std::uint32_t key, const Record& record) {
    return digest({scene, id, static_cast<std::uint8_t>(Record::part), key}, record);
}

class Scene;

/// Keeps a scene's hash up to date at the cost of its changes. It copies each record before the tick's
/// first edit to it, and compares when the tick is over.
class Journal {
public:
    /// Starts from the scene as it stands.
    void start(const Scene& scene, Tracking tracking);

    [[nodiscard]] bool active() const { return tracking_ != Tracking::none; }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] const ChangeLog& log() const { return log_; }
    void clear_log() { log_.clear(); }

    void before_edit(Slot slot, const Actor& actor);
    void before_edit(Slot slot, const Details& details);
    void before_edit(Slot slot, const ListState& lists);
    void before_edit(Slot slot, const Extras& extras);
    /// Accounts for one term's change at once.
    template <class Record>
    void account(Tick now, ActorId id, std::uint32_t key, const Record& before, const Record& after) {
        if (same_fields(before, after)) return;
        hash_ += term_digest(scene_, id, key, after) - term_digest(scene_, id, key, before);
        if (tracking_ == Tracking::changes) log_.add(now, id, key, before, after);
    }

    /// Ends the tick.
    void settle(const Scene& scene);

private:
    /// The records of one part as they were when the tick began.
    template <class Record> struct Copies {
        std::vector<Slot> slots;
        std::vector<Record> records; // never shrinks, so that lists keep their memory
        std::vector<bool> taken;     // by slot

        void take(Slot slot, const Record& record);
    };

    template <class Record> void settle_part(const Scene& scene, Copies<Record>& copies, auto&& settle_one);

    template <class Entry>
    void account_list(Tick now, ActorId id, const KeyedList<Entry>& before, const KeyedList<Entry>& after);
    void account_actor(Tick now, Slot slot, const Actor& before, const Actor& after);

    Tracking tracking_ = Tracking::none;
    std::uint64_t scene_ = 0;
    std::uint64_t hash_ = 0;
    ChangeLog log_;
    std::vector<std::uint64_t> actor_digests_; // by slot: the most edited part is hashed once a change
    Copies<Actor> actors_;
    Copies<Details> details_;
    Copies<ListState> lists_;
    Copies<Extras> extras_;
    std::vector<std::uint64_t> order_;
};

} // namespace npcsim
