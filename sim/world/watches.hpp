#pragma once

// Watches let an actor or a trigger sleep until something that it has read changes.
//
// Whoever reads another actor, a party or an area while deciding sets a watch on it. The scene announces each change,
// which wakes the watchers. A watcher's watches end when one fires, or when it sets new ones in a later tick. So each
// decision must watch all that it reads.
// Watches are not state: they are never hashed or saved, and one that fires needlessly only costs a visit.

#include "content/role.hpp"
#include "core/ids.hpp"
#include "core/time.hpp"
#include "space/cell.hpp"

#include <vector>

namespace npcsim {

/// Something that can be watched, other than an area.
struct Topic {
    enum class Kind : std::uint8_t {
        actor,       // by id: any change that wakes or moves the actor, and a change of its target or its slots
        minions,     // by master: one of them spawns, dies or leaves
        party,       // by first member: one of them changes its target, spawns, dies or leaves
        table_entry, // by key: a variable or a count of deaths changes
        wave,        // a wave begins or grows
        returns,     // by id and by NPC type: an NPC begins a return
        square,      // for `Watches` itself: something changes in a square of the map
    };

    Kind kind = Kind::actor;
    std::uint32_t key = 0;

    static Topic actor(ActorId id) { return {Kind::actor, number_of(id)}; }
    static Topic minions(ActorId master) { return {Kind::minions, number_of(master)}; }
    static Topic party(const Party& party) { return {Kind::party, number_of(party.members.front())}; }
    static Topic table_entry(auto key) { return {Kind::table_entry, static_cast<std::uint32_t>(key)}; }
    static Topic wave() { return {Kind::wave}; }
    static Topic returns(auto id_or_type) { return {Kind::returns, static_cast<std::uint32_t>(id_or_type)}; }

    bool operator==(const Topic&) const = default;
};

struct Watcher {
    enum class Kind : std::uint8_t { actor, trigger };

    Kind kind = Kind::actor;
    std::uint32_t index = 0; // the actor's handle, or the trigger's index in `ScenePlan::triggers`
};

class Watches {
public:
    /// The schedule `poll` visits everybody anyway, so it turns watches off.
    bool enabled = true;

    [[nodiscard]] bool empty() const { return entry_count_ == 0; }
    void clear();

    void add(Watcher watcher, Topic topic, Tick now);
    /// Watches for any actor that changes in the area, enters it or leaves it.
    void add(Watcher watcher, const Rect& area, Tick now);

    /// These end the watches on a topic or over a cell, and append their watchers to `fired`.
    void fire(Topic topic, std::vector<Watcher>& fired) { fire(topic, {}, fired); }
    void fire(Cell cell, std::vector<Watcher>& fired);

private:
    struct Entry {
        Topic topic;
        Watcher watcher;
        Tick added;
    };

    struct WatcherState {
        Tick added; // only the watcher's entries of this tick are live; unset once one has fired
        Rect area;  // round all the areas that it watches
    };

    WatcherState& state_of(Watcher watcher);
    WatcherState& renewed_state_of(Watcher watcher, Tick now);
    [[nodiscard]] std::vector<Entry>& bucket_of(Topic topic);
    void insert(const Entry& entry);
    void drop_ended_entries();
    void fire(Topic topic, Cell cell, std::vector<Watcher>& fired);

    /// A hash table by topic. Ending a watch leaves its entry behind, so a busy watcher pays only for an append.
    std::vector<std::vector<Entry>> buckets_;
    std::size_t entry_count_ = 0;
    std::vector<WatcherState> states_;
    unsigned square_sizes_ = 0; // the sides of the squares in use, which are powers of two, as bits
};

} // namespace npcsim
