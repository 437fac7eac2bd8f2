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
#include "core/words.hpp"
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
        hazards,     // a warm-up or an area begins that a bot may dodge
        square,      // for `Watches` itself: something changes in a square of the map
    };

    Kind kind = Kind::actor;
    std::uint32_t key = 0;

    static Topic actor(ActorId id) { return {Kind::actor, number_of(id)}; }
    static Topic minions(ActorId master) { return {Kind::minions, number_of(master)}; }
    static Topic party(const Party& party) { return {Kind::party, number_of(party.members.front())}; }
    static Topic table_entry(auto key) { return {Kind::table_entry, static_cast<std::uint32_t>(key)}; }
    static Topic hazards() { return {Kind::hazards}; }
    static Topic wave() { return {Kind::wave}; }
    static Topic returns(auto id_or_type) { return {Kind::returns, static_cast<std::uint32_t>(id_or_type)}; }

    bool operator==(const Topic&) const = default;
};

/// The changes to an actor that are frequent in a fight, as bits. A watch says which of them it cares about, and a
/// change says which of them it is. A change with no bit, such as a death or an NPC's step, fires every watch.
enum class Aspects : std::uint8_t {
    none = 0,
    player_hp = 1,
    npc_hp = 2,
    casting = 4,
    statuses = 8,
    player_steps = 16,
    all = 31,
};

constexpr Aspects operator|(Aspects a, Aspects b) { return static_cast<Aspects>(index_of(a) | index_of(b)); }
constexpr bool includes(Aspects set, Aspects part) { return (set | part) == set; }
inline Aspects hp_aspect(const Role& role) { return role.is_player() ? Aspects::player_hp : Aspects::npc_hp; }

/// Hit points from `low` to `high`, both included.
struct HpRange {
    std::int32_t low = 1;
    std::int32_t high = 0;
};

/// What has happened to an actor.
struct ActorChange {
    Aspects aspect = Aspects::none;
    Cell cell{};
    std::int32_t hp = 0;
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

    /// A change of hit points that leaves them within `quiet` does not fire the watch.
    void add(Watcher watcher, Topic topic, Tick now, Aspects aspects = Aspects::all, HpRange quiet = {});
    /// Watches for any actor that changes in the area, enters it or leaves it.
    void add(Watcher watcher, const Rect& area, Tick now, Aspects aspects = Aspects::all);
    /// Whether the watcher's area of this tick already covers these changes on a cell.
    [[nodiscard]] bool covers(Watcher watcher, Cell cell, Tick now, Aspects aspects) const {
        if (index_for(watcher) >= states_.size()) return false;
        const WatcherState& state = states_[index_for(watcher)];
        return state.added == now && includes(state.aspects, aspects) && state.area.contains(cell);
    }

    /// These end the watches on a topic or over the change's cell, and append their watchers to `fired`.
    void fire(Topic topic, const ActorChange& change, std::vector<Watcher>& fired);
    void fire_areas(const ActorChange& change, std::vector<Watcher>& fired);

private:
    struct Entry {
        Topic topic;
        Watcher watcher;
        Tick added;
        Aspects aspects = Aspects::all;
        HpRange quiet{};
    };

    struct WatcherState {
        Tick added;                      // only the watcher's entries of this tick are live; unset once one has fired
        Rect area{};                     // round all the areas that it watches
        Aspects aspects = Aspects::none; // of those areas
        Entry latest{};                  // a decision often reads one actor several times in a row
    };

    static std::size_t index_for(Watcher watcher) { return std::size_t{watcher.index} * 2 + index_of(watcher.kind); }
    WatcherState& renewed_state_of(Watcher watcher, Tick now);
    [[nodiscard]] std::vector<Entry>& bucket_of(Topic topic);
    void insert(const Entry& entry);
    void drop_ended_entries();

    /// A hash table by topic. Ending a watch leaves its entry behind, so a busy watcher pays only for an append.
    std::vector<std::vector<Entry>> buckets_;
    std::size_t entry_count_ = 0;
    std::vector<WatcherState> states_;
    std::vector<Entry> live_;   // scratch
    unsigned square_sizes_ = 0; // the sides of the squares in use, which are powers of two, as bits
};

} // namespace npcsim
