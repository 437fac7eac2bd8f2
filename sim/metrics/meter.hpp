#pragma once

// The meter: what each skill and status of each type and group did in one run.
//
// A row belongs to whoever acts. So a status's row is its source's, a shield's absorbs are its giver's, and a pet's
// rows are its player's. Only a change to a pool goes to the pool's owner.

#include "metrics/tally.hpp"

#include <tuple>
#include <unordered_map>

namespace npcsim {

/// Names a figure that only some runs have.
using DetailKey = std::vector<std::string>;
/// One run's figures. Those that are 0 are left out.
using Figures = std::map<DetailKey, std::int64_t>;

/// The plain counts of a row.
enum class MeterCount : std::uint8_t {
    uses,
    damage,
    healing,
    overhealing,
    absorbs,
    damage_absorbed,
    damage_to_players,
    hits,
    kills,
    applications,
    interrupts,
    interrupted,
    fizzles,
};
constexpr auto words_for(MeterCount) {
    return words("uses", "damage", "healing", "overhealing", "absorbs", "damage_absorbed", "damage_to_players", "hits",
                 "kills", "applications", "interrupts", "interrupted", "fizzles");
}

/// What happened to a pool. `spent` went on costs, `wasted` did not fit, and `lost` was drained.
enum class PoolCount : std::uint8_t { spent, gained, wasted, lost, left };
constexpr auto words_for(PoolCount) { return words("spent", "gained", "wasted", "lost", "left"); }

/// The parts of the key of a figure of the meter. A type's or a group's totals have an empty skill.
namespace meter_key {
inline constexpr std::size_t who = 0;
inline constexpr std::size_t pet = 1;
inline constexpr std::size_t skill = 2;
/// A `MeterCount`, a `PoolCount` or one of the words below.
inline constexpr std::size_t figure = 3;
/// The resource, the outcome, the status's bearer or the type's name, if the figure has one.
inline constexpr std::size_t part = 4;
inline constexpr std::size_t size = 5;

inline constexpr const char* outcomes = "outcomes";
inline constexpr const char* fight_ms = "fight_ms";
/// The time in fights that bearers had a status, and the whole of their time in fights.
inline constexpr const char* held_ms = "held_ms";
inline constexpr const char* engaged_ms = "engaged_ms";
inline constexpr const char* name = "name";
} // namespace meter_key

/// Calls `visit(event)` for each event of the world's last segment, in the order of their ticks.
void each_event_in_order(const World& world, const std::function<void(const Event&)>& visit);

class Meter {
public:
    /// `content` must outlive the meter.
    explicit Meter(const Content& content) { change_content(content); }
    /// Goes on with a run whose settings have changed.
    void change_content(const Content& content);

    /// Takes every event of the run, in order.
    void add(const Event& event);
    /// The figures so far. `world` tells the time, and what is left in the pools.
    [[nodiscard]] Figures read(const World& world);

    /// The name of a skill or a status, as a row has it.
    [[nodiscard]] std::string skill_text(Name name) const;
    /// The statuses that an actor has now, and that no player gave it.
    [[nodiscard]] std::vector<Name> statuses_from_npcs_on(ActorId id) const;

private:
    /// An index in `whos_`. Unlike a subject, it stays the same when the settings change.
    using Who = std::uint32_t;

    struct RowKey {
        Who who = 0;
        Who doer = 0; // differs from `who` for a pet
        Name name = Name::none;
        bool is_regeneration = false;

        bool operator==(const RowKey&) const = default;
        bool operator<(const RowKey& other) const {
            return std::tie(who, doer, name, is_regeneration) <
                   std::tie(other.who, other.doer, other.name, other.is_regeneration);
        }
    };
    struct Row {
        std::array<std::int64_t, count_of<MeterCount>> counts{};
        std::map<Name, std::int64_t> outcomes;
        std::map<Name, std::array<std::int64_t, count_of<PoolCount>>> pools;
        std::map<Who, std::int64_t> held_ticks; // by bearer

        void add(MeterCount count, std::int64_t amount = 1) {
            counts[index_of(count)] = saturating_add(counts[index_of(count)], amount);
        }
    };
    struct WhoTotals {
        std::string key;
        std::string name;
        FightTime fight_time{};
        std::int64_t engaged_ticks = 0;
    };
    struct Held {
        Name status = Name::none;
        ActorId source = ActorId::none;
        RowKey row;
    };
    struct Hit {
        ActorId attacker = ActorId::none;
        std::int64_t damage = 0;
        Row* row = nullptr;
    };
    struct Fighter {
        Who who = 0;
        Who owner = 0;
        bool is_fighting = false;
        Tick counted_until; // its time in fights, with and without each status
        Tick last_basic_attack;
        std::vector<Held> statuses;
        Tick last_hit_at;
        std::vector<Hit> last_hits; // those of that one tick
    };

    [[nodiscard]] RowKey key_for(ActorId id, Name name) const;
    /// The row of an attack or a heal, whose event says whom it counts for.
    Row& row_of_effect(const Event& event);
    void add_attack(const Event& event);
    void add_status(const Event& event);
    void add_pool_change(const Event& event);
    void add_death(const Event& event);
    void count_time(Fighter& fighter, Tick now);
    void read_pools(const World& world);
    [[nodiscard]] std::string text_of(Name name) const;
    void read_row(const RowKey& key, const Row& row, Figures& figures) const;

    std::vector<const Content*> contents_; // the present one comes last
    std::vector<WhoTotals> whos_;
    std::vector<Who> who_of_subject_;
    std::map<RowKey, Row> rows_;
    std::unordered_map<ActorId, Fighter> fighters_;
};

} // namespace npcsim
