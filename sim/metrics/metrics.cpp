#include "metrics/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace npcsim {
namespace {

/// Says whether NPC types, player groups or both have a metric. The world's value is the sum over the first side named.
enum class Side : std::uint8_t { npcs, players, npcs_and_players };

constexpr std::int64_t second_ms = 1000;
constexpr std::int64_t hour_ms = 3'600'000;

struct Count {
    std::string_view name;
    Side side;
    std::int64_t Totals::*member;
    std::string_view rate_name{};
    std::int64_t rate_ms = hour_ms;
};

constexpr std::array count_metrics{
    Count{"kills", Side::npcs_and_players, &Totals::kills, "kills_per_hour"},
    Count{"player_deaths", Side::npcs_and_players, &Totals::player_deaths, "player_deaths_per_hour"},
    Count{"npc_deaths", Side::npcs, &Totals::npc_deaths, "npc_deaths_per_hour"},
    Count{"damage_dealt", Side::npcs_and_players, &Totals::damage_dealt, "damage_dealt_per_second", second_ms},
    Count{"damage_taken", Side::npcs_and_players, &Totals::damage_taken, "damage_taken_per_second", second_ms},
    Count{"exp", Side::npcs_and_players, &Totals::exp, "exp_per_hour"},
    Count{"drops", Side::npcs, &Totals::drops, "drops_per_hour"},
    Count{"pickups", Side::players, &Totals::pickups},
    Count{"leashes", Side::npcs, &Totals::leashes},
    Count{"free_kills", Side::npcs_and_players, &Totals::free_kills},
    Count{"spawns", Side::npcs, &Totals::lives},
    Count{"damage_between_npcs", Side::npcs, &Totals::damage_to_npcs},
    Count{"healing", Side::players, &Totals::healing},
    Count{"npc_healing", Side::npcs, &Totals::healing},
    Count{"gathers", Side::npcs_and_players, &Totals::gathers},
    Count{"visits", Side::npcs_and_players, &Totals::visits},
};

/// The time spent in a state. States that share a name are added together.
struct StateMetric {
    std::string name;
    std::vector<State> states;
};

std::vector<StateMetric> list_state_metrics() {
    std::vector<StateMetric> list;
    for (std::size_t i = 0; i < count_of<State>; ++i) {
        const auto state = static_cast<State>(i);
        if (!is_npc_state(state)) continue;
        const std::string name = fmt::format("time_in_{}_ms", word(state));
        const auto known =
            std::find_if(list.begin(), list.end(), [&](const StateMetric& one) { return one.name == name; });
        (known != list.end() ? *known : list.emplace_back(StateMetric{name, {}})).states.push_back(state);
    }
    return list;
}

/// `value` is in millionths. Without `players`, the figures for each player are left out.
void read_loot_value(const Tally& tally, Wide value, std::optional<std::int64_t> players, Readings& readings) {
    if (tally.content.prices.empty()) return;
    // The readings are in millionths too, and `Readings::ratio` would overflow in scaling a sum that is already scaled.
    const auto read = [&](std::string_view name, Wide part, Wide whole) {
        constexpr Wide largest = std::numeric_limits<Reading>::max();
        readings.millionths(name, whole == 0 ? no_reading
                                             : static_cast<Reading>(std::min((part + whole / 2) / whole, largest)));
    };
    value = std::min(value, Wide{1} << 100);
    read("loot_value", value, 1);
    read("loot_value_per_hour", value * hour_ms, tally.elapsed_ms());
    if (!players) return;
    read("loot_value_per_player", value, *players);
    read("loot_value_per_player_hour", value * hour_ms, Wide{tally.elapsed_ms()} * *players);
}

/// Reads metrics from the summed totals of one or more NPC types or player groups.
struct TotalsReader {
    const Tally& tally;
    std::span<const Role* const> roles;
    Readings& readings;

    [[nodiscard]] std::int64_t sum(std::int64_t Totals::*member) const {
        std::int64_t total = 0;
        for (const Role* role : roles) total = saturating_add(total, tally.subjects[role->subject].*member);
        return total;
    }

    void read(const Count& count) const {
        const std::int64_t total = sum(count.member);
        readings.count(count.name, total);
        if (!count.rate_name.empty()) readings.ratio(count.rate_name, Wide{total} * count.rate_ms, tally.elapsed_ms());
    }

    void read_kill_times(const KillTimes& times) const {
        const std::int64_t tick_ms = tally.content.run.tick_ms;
        const std::int64_t kills = sum(&Totals::kills);
        readings.ratio("time_to_kill_ms", Wide{sum(&Totals::ticks_to_kill)} * tick_ms, kills);
        for (const auto& [name, percent] :
             {std::pair{"time_to_kill_p10_ms", 10}, {"time_to_kill_p50_ms", 50}, {"time_to_kill_p90_ms", 90}}) {
            readings.count(name, kills == 0 ? no_reading : times.percentile(percent) * tick_ms);
        }
    }

    void read_fight_rates() const {
        std::int64_t ticks = 0;
        for (const Role* role : roles) ticks += tally.subjects[role->subject].fight_time.ticks(tally.now);
        const std::int64_t ms = scale(ticks, tally.content.run.tick_ms, 1);
        readings.ratio("damage_dealt_per_fight_second", Wide{sum(&Totals::damage_dealt)} * second_ms, ms);
        readings.ratio("damage_taken_per_fight_second", Wide{sum(&Totals::damage_taken)} * second_ms, ms);
        readings.ratio("healing_per_fight_second", Wide{sum(&Totals::healing)} * second_ms, ms);
        readings.count("time_fighting_ms", ms);
    }

    void read_loot(std::optional<std::int64_t> players) const {
        Wide value = 0;
        for (const Role* role : roles) value += tally.subjects[role->subject].loot_value;
        read_loot_value(tally, value, players, readings);
    }

    void read_guns() const {
        readings.count("shells", sum(&Totals::shells));
        readings.count("shell_hits", sum(&Totals::shell_hits));
        readings.ratio("shell_hit_rate", sum(&Totals::shells_on_target), sum(&Totals::shells));
    }

    void read_state_times() const {
        static const std::vector<StateMetric> state_metrics = list_state_metrics();
        for (const auto& [name, states] : state_metrics) {
            std::int64_t ticks = 0;
            for (const State state : states) {
                for (const Role* role : roles) ticks += tally.subjects[role->subject].ticks_in(state, tally.now);
            }
            readings.count(name, scale(ticks, tally.content.run.tick_ms, 1));
        }
    }
};

template <class Number> Number count_in(const std::map<Name, Number>& counted, Name name) {
    return counted.contains(name) ? counted.at(name) : 0;
}

} // namespace

Metrics::Metrics(const Content& content)
    : subjects_(content.subjects), shells_(content.subjects.size()), players_(content.subjects.size()) {
    // The content's tables are sorted by name, so sorting by address sorts by name.
    std::sort(subjects_.begin(), subjects_.end(), [](const Role* a, const Role* b) {
        return a->is_player() != b->is_player() ? b->is_player() : a->definition < b->definition;
    });
    for (const Spawn& spawn : content.spawns) {
        if (spawn.role->is_player()) players_[spawn.role->subject] += spawn.count;
    }
    std::set<const DropGroup*> dropped;
    for (const Role& role : content.roles) {
        if (role.shells) shells_[role.subject] = true;
        dropped.insert(role.drops.begin(), role.drops.end());
        for (const auto* options : {&role.loadout->priority, &role.loadout->skills}) {
            for (const auto& [skill, entry] : *options) {
                if (skill->placeholder) placeholders_.emplace(skill->row, skill->name);
            }
        }
    }
    std::set<const DropGroup*> attribute_groups;
    for (const DropGroup* group : dropped) {
        for (const DropEntry& entry : group->items) {
            items_.emplace(entry.item, entry.name);
            if (entry.attribute_group != nullptr) attribute_groups.insert(entry.attribute_group);
        }
    }
    for (const DropGroup* group : attribute_groups) {
        for (const DropEntry& attribute : group->items) attributes_.emplace(attribute.item, attribute.name);
    }
    std::vector<Reading> values;
    Readings naming(values, &infos_);
    read(Tally(content), naming);
    own_ = OwnMetrics(content, infos_);
}

void Metrics::read(const Tally& tally, std::vector<Reading>& values) const {
    Readings readings(values);
    read(tally, readings);
    own_.append_to(values);
}

void Metrics::read_world(const Tally& tally, Readings& readings) const {
    const auto first_players =
        std::partition_point(subjects_.begin(), subjects_.end(), [](const Role* role) { return !role->is_player(); });
    const TotalsReader npcs{tally, {subjects_.begin(), first_players}, readings};
    const TotalsReader players{tally, {first_players, subjects_.end()}, readings};
    // `player_deaths` is summed over the players, since a player can also die of old age, which is no NPC's doing.
    for (const Count& count : count_metrics)
        (count.side == Side::players || count.member == &Totals::player_deaths ? players : npcs).read(count);
    players.read_fight_rates();
    npcs.read_loot(std::accumulate(players_.begin(), players_.end(), std::int64_t{0}));
    npcs.read_kill_times(tally.kill_times);
    npcs.read_guns();
    npcs.read_state_times();
    readings.chance("win_rate", tally.outcome == Outcome::win);
    readings.chance("loss_rate", tally.outcome == Outcome::lose);
    readings.chance("timeout_rate", tally.outcome == Outcome::timeout);
    readings.count("duration_ms", tally.elapsed_ms());
    readings.count("waves", tally.waves);
    readings.count("ai_delays", tally.delays);
    readings.ratio("ai_delay_ms", Wide{tally.delay_ticks} * tally.content.run.tick_ms, tally.delays);
    readings.count("ai_delay_peak_ms", tally.longest_delay * tally.content.run.tick_ms);
    readings.count("refused_spawns", tally.refusals);
    readings.count("events", tally.events);
}

void Metrics::read(const Tally& tally, Readings& readings) const {
    read_world(tally, readings);
    for (const Role* const& role : subjects_) {
        const TotalsReader part{tally, {&role, 1}, readings};
        readings.about(role->definition->key);
        for (const Count& count : count_metrics) {
            if (count.side != (role->is_player() ? Side::npcs : Side::players)) part.read(count);
        }
        if (role->is_player()) part.read_fight_rates();
        part.read_loot(role->is_player() ? std::optional(players_[role->subject]) : std::nullopt);
        part.read_kill_times(tally.subjects[role->subject].kill_times);
        if (shells_[role->subject]) part.read_guns();
        if (!role->is_player()) part.read_state_times();
    }
    for (const auto& [text, name] : items_) {
        readings.about("item", text);
        readings.count("drops", count_in(tally.items, name));
        readings.ratio("drops_per_hour", Wide{count_in(tally.items, name)} * hour_ms, tally.elapsed_ms());
        read_loot_value(tally, count_in(tally.item_values, name), std::nullopt, readings);
    }
    for (const auto& [text, name] : attributes_) {
        readings.about("attribute", text);
        readings.count("drops", count_in(tally.attributes, name));
    }
    for (const auto& [text, name] : placeholders_) {
        readings.about("skill", text);
        readings.count("placeholder_casts", count_in(tally.placeholder_casts, name));
    }
    if (tally.content.rules.view_traffic) tally.traffic.read(readings);
}

Value value_of(Reading reading, const MetricInfo& info) {
    if (reading == no_reading) return {};
    return info.unit() != 1 ? Value(static_cast<double>(reading) / static_cast<double>(info.unit())) : Value(reading);
}

Value metrics_of(const Tally& tally) {
    const Metrics metrics(tally.content);
    std::vector<Reading> values;
    metrics.read(tally, values);
    Value::Object tree;
    tree.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        tree.push_back({metrics.infos()[i].name, value_of(values[i], metrics.infos()[i])});
    return tree;
}

} // namespace npcsim
