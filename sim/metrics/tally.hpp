#pragma once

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
    /// By nearest rank. There must be a kill.
    [[nodiscard]] std::int64_t percentile(int percent) const;
    /// Hands its memory on, empty.
    KillTimes emptied() && {
        counts_.clear();
        return std::move(*this);
    }

private:
    std::vector<std::pair<std::int64_t, std::int64_t>> counts_; // by ticks
};

/// What the actors of one NPC type or player group have added up to. All sums are exact integers.
struct Totals {
    std::int64_t lives = 0;
    std::int64_t npc_deaths = 0;
    std::int64_t player_deaths = 0; // for a type: the players that it killed
    /// Of NPCs by players: a type's deaths at their hands, or a group's kills.
    std::int64_t kills = 0;
    std::int64_t ticks_to_kill = 0;
    KillTimes kill_times;
    std::int64_t free_kills = 0;
    /// Both are seen from the players' side: for a type, what players dealt to it and took from it.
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

    /// By state: how many are in it, and the ticks at which any left it less those at which any entered.
    std::array<std::int64_t, count_of<State>> in_state{};
    std::array<std::int64_t, count_of<State>> state_balance{};

    /// The ticks that its actors have spent in a state by the end of tick `now`.
    [[nodiscard]] std::int64_t ticks_in(State state, Tick now) const {
        return state_balance[index_of(state)] + in_state[index_of(state)] * (std::int64_t{now.n} + 1);
    }
};

/// What belongs to no one type or group.
struct WorldTotals {
    Tick now;
    Outcome outcome = Outcome::timeout;
    std::map<Name, std::int64_t> items;
    std::map<Name, std::int64_t> attributes;
    KillTimes kill_times;
    std::int64_t waves = 0;
    std::int64_t events = 0;
    std::int64_t refusals = 0;
    /// Of the decisions that the AI budget held back.
    std::int64_t delays = 0;
    std::int64_t delay_ticks = 0;
    std::int64_t longest_delay = 0;
};

/// Adds up a run's events. The order in which it gets scenes and stretches does not matter.
struct Tally : WorldTotals {
    explicit Tally(const Content& its_content)
        : content(its_content), subjects(its_content.subjects.size()), traffic(its_content) {}
    /// Carries on from a run's tally under earlier settings.
    Tally(const Content& its_content, const Tally& earlier);

    /// Adds the world's last stretch.
    void add(const World& world);
    /// For the events that went to a sink instead.
    void add(std::span<const Event> some);
    /// For the next run.
    void restart();
    [[nodiscard]] std::int64_t elapsed_ms() const { return std::int64_t{now.n} * content.run.tick_ms; }

    const Content& content;
    std::vector<Totals> subjects; // as `Content::subjects`
    TrafficTally traffic;
};

} // namespace npcsim
