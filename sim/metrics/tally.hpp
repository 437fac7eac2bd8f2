#pragma once

// The running sums of a run's events, from which metrics.hpp derives the metrics. A subject is an NPC type or a
// player group, and has totals of its own.

#include "engine/world.hpp"
#include "metrics/traffic_tally.hpp"

#include <array>
#include <map>
#include <vector>

namespace npcsim {

/// How many kills took each number of ticks.
class KillTimes {
public:
    void add(std::int64_t ticks);
    /// Returns a percentile by the nearest-rank method. There must be at least one kill.
    [[nodiscard]] std::int64_t percentile(int percent) const;
    /// Returns an empty histogram that reuses this one's memory.
    KillTimes emptied() && {
        counts_.clear();
        return std::move(*this);
    }

private:
    std::vector<std::pair<std::int64_t, std::int64_t>> counts_; // (ticks, kills), sorted by ticks
};

/// The time that some actors have spent in fights. A fight lasts until the actor could attack again after it, so that
/// ten attacks take ten times the time between two, and not nine times.
class FightTime {
public:
    /// Takes a `fight` note.
    void add(const Event& note) {
        const std::int64_t sign = note.flag ? 1 : -1;
        fighting_ += sign;
        balance_ -= sign * (note.tick.n + note.amount);
    }
    [[nodiscard]] std::int64_t ticks(Tick now) const { return std::max<std::int64_t>(balance_ + fighting_ * now.n, 0); }
    [[nodiscard]] std::int64_t actors_fighting() const { return fighting_; }

private:
    std::int64_t fighting_ = 0;
    std::int64_t balance_ = 0; // the sum of the ticks at which fights ended, less those at which they began
};

/// What the actors of one NPC type or player group have added up to. All sums are exact integers.
struct Totals {
    std::int64_t lives = 0;
    std::int64_t npc_deaths = 0;
    std::int64_t player_deaths = 0; // for an NPC type: the players that it killed
    /// Kills of NPCs by players: how often players killed this type, or how many NPCs this group killed.
    std::int64_t kills = 0;
    std::int64_t ticks_to_kill = 0;
    KillTimes kill_times;
    std::int64_t free_kills = 0;
    /// Damage is seen from the players' side. For an NPC type, these are what players dealt to it and took from it.
    std::int64_t damage_dealt = 0;
    std::int64_t damage_taken = 0;
    std::int64_t exp = 0;
    std::int64_t drops = 0;
    std::int64_t pickups = 0;
    std::int64_t leashes = 0;
    std::int64_t damage_to_npcs = 0;
    std::int64_t healing = 0;
    std::int64_t gathers = 0;
    std::int64_t visits = 0;
    std::int64_t shells = 0;
    std::int64_t shells_on_target = 0;
    std::int64_t shell_hits = 0;
    /// In millionths: the price of what this type dropped, or of what dropped for this group's kills.
    Wide loot_value = 0;
    FightTime fight_time;

    /// For each state: how many actors are in it now, and the sum of the ticks at which actors left it minus the sum of
    /// the ticks at which they entered it.
    std::array<std::int64_t, count_of<State>> in_state{};
    std::array<std::int64_t, count_of<State>> state_balance{};

    /// The ticks that the actors have spent in a state by the end of tick `now`.
    [[nodiscard]] std::int64_t ticks_in(State state, Tick now) const {
        return state_balance[index_of(state)] + in_state[index_of(state)] * (std::int64_t{now.n} + 1);
    }
};

/// The totals that belong to no single type or group.
struct WorldTotals {
    Tick now;
    Outcome outcome = Outcome::timeout;
    std::map<Name, std::int64_t> items;
    std::map<Name, Wide> item_values; // in millionths
    std::map<Name, std::int64_t> attributes;
    std::map<Name, std::int64_t> placeholder_casts;
    KillTimes kill_times;
    std::int64_t waves = 0;
    std::int64_t events = 0;
    std::int64_t refusals = 0;
    /// These three describe the decisions that the AI budget held back.
    std::int64_t delays = 0;
    std::int64_t delay_ticks = 0;
    std::int64_t longest_delay = 0;
};

/// Adds up a run's events. The order in which scenes and segments are added does not matter.
struct Tally : WorldTotals {
    explicit Tally(const Content& run_content)
        : content(run_content), subjects(run_content.subjects.size()), traffic(run_content) {}
    /// Continues a run's tally after its settings have changed.
    Tally(const Content& run_content, const Tally& earlier);

    /// Adds the events of the world's last segment.
    void add(const World& world);
    /// Adds events that went to a sink instead of staying in the world.
    void add(std::span<const Event> batch);
    /// Clears the tally for the next run.
    void restart();
    [[nodiscard]] std::int64_t elapsed_ms() const { return std::int64_t{now.n} * content.run.tick_ms; }

    const Content& content;
    std::vector<Totals> subjects; // indexed as `Content::subjects`
    TrafficTally traffic;
};

} // namespace npcsim
