#include "metrics/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace npcsim {
namespace {

/// Whose totals a metric is read from. The world's value is the sum over the first side named.
enum class Side : std::uint8_t { npcs, players, npcs_and_players };

struct Count {
    const char* name;
    Side side;
    std::int64_t Totals::*member;
};

constexpr std::array counts{
    Count{"kills", Side::npcs_and_players, &Totals::kills},
    Count{"player_deaths", Side::players, &Totals::deaths},
    Count{"npc_deaths", Side::npcs, &Totals::deaths},
    Count{"damage_dealt", Side::npcs_and_players, &Totals::damage_dealt},
    Count{"damage_taken", Side::npcs_and_players, &Totals::damage_taken},
    Count{"exp", Side::npcs_and_players, &Totals::exp},
    Count{"drops", Side::npcs, &Totals::drops},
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

constexpr std::array gun_counts{
    Count{"shells", Side::npcs, &Totals::shells},
    Count{"shell_hits", Side::npcs, &Totals::shell_hits},
};

Value ratio(double part, std::int64_t whole) { return whole == 0 ? Value() : Value(part / static_cast<double>(whole)); }

/// States that share a name are added together.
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

/// The totals of several types or groups, read as one.
class Share {
public:
    explicit Share(const Tally& tally) : tally_(tally) {}

    void include(std::size_t subject) { subjects_.push_back(&tally_.subjects[subject]); }

    [[nodiscard]] std::int64_t sum(std::int64_t Totals::*member) const {
        std::int64_t total = 0;
        for (const Totals* totals : subjects_) total = saturating_add(total, totals->*member);
        return total;
    }
    [[nodiscard]] Value time_to_kill_ms() const {
        return ratio(static_cast<double>(sum(&Totals::ticks_to_kill)) * tally_.content.run.tick_ms,
                     sum(&Totals::kills));
    }
    void add_gun_metrics(Value& metrics, const std::string& suffix) const {
        for (const Count& count : gun_counts) metrics.add(count.name + suffix, sum(count.member));
        metrics.add("shell_hit_rate" + suffix,
                    ratio(static_cast<double>(sum(&Totals::shells_on_target)), sum(&Totals::shells)));
    }
    void add_state_times(Value& metrics, const std::string& suffix) const {
        static const std::vector<StateMetric> state_metrics = list_state_metrics();
        for (const auto& [name, states] : state_metrics) {
            std::int64_t ticks = 0;
            for (const State state : states) {
                for (const Totals* totals : subjects_) ticks += totals->ticks_in(state, tally_.now);
            }
            metrics.add(name + suffix, scale(ticks, tally_.content.run.tick_ms, 1));
        }
    }

private:
    const Tally& tally_;
    std::vector<const Totals*> subjects_;
};

void add_world_metrics(Value& metrics, const Tally& tally) {
    Share npcs(tally);
    Share players(tally);
    for (const Role* role : tally.content.subjects) (role->is_player() ? players : npcs).include(role->subject);
    for (const Count& count : counts)
        metrics.add(count.name, (count.side == Side::players ? players : npcs).sum(count.member));
    metrics.add("time_to_kill_ms", npcs.time_to_kill_ms());
    npcs.add_gun_metrics(metrics, "");
    npcs.add_state_times(metrics, "");
    const auto rate_of = [&](Outcome outcome) { return tally.outcome == outcome ? 1 : 0; };
    metrics.add("win_rate", rate_of(Outcome::win))
        .add("loss_rate", rate_of(Outcome::lose))
        .add("timeout_rate", rate_of(Outcome::timeout));
    const std::int64_t tick_ms = tally.content.run.tick_ms;
    metrics.add("duration_ms", tally.now.n * tick_ms).add("waves", tally.waves);
    metrics.add("ai_delays", tally.delays)
        .add("ai_delay_ms", ratio(static_cast<double>(tally.delay_ticks * tick_ms), tally.delays));
    metrics.add("ai_delay_peak_ms", tally.longest_delay * tick_ms);
    metrics.add("refused_spawns", tally.refusals).add("events", tally.events);
}

void add_subject_metrics(Value& metrics, const Tally& tally, const Role& role) {
    const std::string suffix = '.' + role.definition->key;
    Share part(tally);
    part.include(role.subject);
    for (const Count& count : counts) {
        if (count.side != (role.is_player() ? Side::npcs : Side::players))
            metrics.add(count.name + suffix, part.sum(count.member));
    }
    metrics.add("time_to_kill_ms" + suffix, part.time_to_kill_ms());
    if (role.is_player()) return;
    metrics.add("player_deaths" + suffix, part.sum(&Totals::players_killed));
    const auto shells = [&](const Role& other) { return other.shells && other.subject == role.subject; };
    if (std::any_of(tally.content.roles.begin(), tally.content.roles.end(), shells))
        part.add_gun_metrics(metrics, suffix);
    part.add_state_times(metrics, suffix);
}

void add_item_metrics(Value& metrics, const Tally& tally) {
    using Names = std::map<std::string_view, Name>;
    Names items;
    Names attributes;
    for (const Role* role : tally.content.subjects) {
        for (const DropGroup* group : role->drops) {
            for (const DropEntry& entry : group->items) {
                items.emplace(entry.item, entry.name);
                if (entry.attribute_group == nullptr) continue;
                for (const DropEntry& attribute : entry.attribute_group->items)
                    attributes.emplace(attribute.item, attribute.name);
            }
        }
    }
    const auto add_all = [&](const char* part, const Names& names, const std::map<Name, std::int64_t>& dropped) {
        for (const auto& [text, name] : names)
            metrics.add(fmt::format("drops.{}.{}", part, text), dropped.contains(name) ? dropped.at(name) : 0);
    };
    add_all("item", items, tally.items);
    add_all("attribute", attributes, tally.attributes);
}

} // namespace

Value metrics_of(const Tally& tally) {
    Value metrics;
    add_world_metrics(metrics, tally);
    std::vector<const Role*> subjects = tally.content.subjects;
    // The tables are sorted by name, so their addresses are too.
    std::sort(subjects.begin(), subjects.end(), [](const Role* a, const Role* b) {
        return a->is_player() != b->is_player() ? b->is_player() : a->definition < b->definition;
    });
    for (const Role* role : subjects) add_subject_metrics(metrics, tally, *role);
    add_item_metrics(metrics, tally);
    if (tally.content.rules.view_traffic) tally.traffic.add_metrics(metrics);
    return metrics;
}

void check_expectation_names(const std::vector<Expectation>& expectations, const Content& content) {
    if (expectations.empty()) return;
    std::vector<std::string> names;
    const Value metrics = metrics_of(Tally(content));
    for (const auto& [name, value] : metrics.object()) names.push_back(name);
    Diagnostics diagnostics;
    for (const Expectation& expectation : expectations) {
        if (std::find(names.begin(), names.end(), expectation.row) != names.end()) continue;
        diagnostics.error(expectation.origin, fmt::format("expect: unknown metric '{}'. {}", expectation.row,
                                                          suggestion(expectation.row, names)));
    }
    diagnostics.stop_on_errors();
}

std::string Verdict::describe() const {
    const auto& [min, max] = std::pair(expectation->min, expectation->max);
    std::string wanted;
    if (min && max) wanted = *min == *max ? fmt::format("{}", *min) : fmt::format("from {} to {}", *min, *max);
    else if (min) wanted = fmt::format("at least {}", *min);
    else if (max) wanted = fmt::format("at most {}", *max);
    return fmt::format("{} {}, expected {}", expectation->row,
                       value.is_null() ? "has no value" : "is " + value.to_toml(), wanted);
}

std::vector<Verdict> judge(const std::vector<Expectation>& expectations, const Value& metrics) {
    std::vector<Verdict> verdicts;
    for (const Expectation& expectation : expectations) {
        const Value& value = metrics[expectation.row];
        const bool met = !value.is_null() && value.number() >= expectation.min.value_or(value.number()) &&
                         value.number() <= expectation.max.value_or(value.number());
        verdicts.push_back({&expectation, value, met});
    }
    return verdicts;
}

} // namespace npcsim
