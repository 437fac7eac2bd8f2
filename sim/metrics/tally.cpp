#include "metrics/tally.hpp"

namespace npcsim {
namespace {

void add_to(std::int64_t& sum, std::int64_t amount) { sum = saturating_add(sum, amount); }

bool is_player(const Tally& tally, std::uint32_t subject) {
    return subject != Event::no_subject && tally.content.subjects[subject]->is_player();
}

void count_state_change(Totals& totals, const Event& event) {
    --totals.in_state[index_of(event.from)];
    totals.state_balance[index_of(event.from)] += event.tick.n;
    ++totals.in_state[index_of(event.to)];
    totals.state_balance[index_of(event.to)] -= event.tick.n;
}

void count_attack(Tally& tally, const Event& event) {
    Totals& attacker = tally.subjects[event.subject];
    Totals& victim = tally.subjects[event.other_subject];
    if (is_player(tally, event.subject) && is_player(tally, event.other_subject)) {
        // What a player's own side does to it is not damage dealt.
        add_to(victim.damage_taken, event.amount);
    } else if (is_player(tally, event.subject)) {
        add_to(attacker.damage_dealt, event.amount);
        add_to(victim.damage_dealt, event.amount);
    } else if (is_player(tally, event.other_subject)) {
        add_to(attacker.damage_taken, event.amount);
        add_to(victim.damage_taken, event.amount);
    } else {
        add_to(attacker.damage_to_npcs, event.amount);
    }
    if (event.flag && event.gun_subject != Event::no_subject) ++tally.subjects[event.gun_subject].shell_hits;
}

void count_death(Tally& tally, const Event& event) {
    Totals& victim = tally.subjects[event.subject];
    ++(is_player(tally, event.subject) ? victim.player_deaths : victim.npc_deaths);
    // A player who dies of its own side's effects is nobody's kill.
    if (event.other_subject == Event::no_subject ||
        (is_player(tally, event.subject) && is_player(tally, event.other_subject)))
        return;
    Totals& killer = tally.subjects[event.other_subject];
    if (is_player(tally, event.subject)) ++killer.player_deaths;
    if (!is_player(tally, event.other_subject)) return;
    tally.kill_times.add(event.amount);
    for (Totals* totals : {&victim, &killer}) {
        ++totals->kills;
        totals->kill_times.add(event.amount);
        add_to(totals->ticks_to_kill, event.amount);
        if (!event.flag) ++totals->free_kills;
    }
}

void count_drop(Tally& tally, const Event& event) {
    add_to(tally.subjects[event.subject].drops, event.amount);
    add_to(tally.items[event.name], event.amount);
    if (event.detail != Name::none) add_to(tally.attributes[event.detail], event.amount);
    const auto price = tally.content.prices.find(event.name);
    if (price == tally.content.prices.end()) return;
    const Wide value = Wide{price->second} * event.amount;
    tally.subjects[event.subject].loot_value += value;
    tally.item_values[event.name] += value;
    if (is_player(tally, event.other_subject)) tally.subjects[event.other_subject].loot_value += value;
}

void count_for_both(Tally& tally, const Event& event, std::int64_t Totals::*member) {
    ++(tally.subjects[event.subject].*member);
    ++(tally.subjects[event.other_subject].*member);
}

void count_delay(Tally& tally, const Event& event) {
    ++tally.delays;
    add_to(tally.delay_ticks, event.amount);
    tally.longest_delay = std::max(tally.longest_delay, event.amount);
}

void count(Tally& tally, const Event& event) {
    if (event.subject == Event::no_subject) {
        tally.refusals += event.kind == EventKind::refusal ? event.amount : 0;
        tally.waves += event.kind == EventKind::wave ? 1 : 0;
        return;
    }
    Totals& totals = tally.subjects[event.subject];
    switch (event.kind) {
    case EventKind::spawn:
        ++totals.lives;
        count_state_change(totals, event);
        break;
    case EventKind::state:
        count_state_change(totals, event);
        if (event.reason == Reason::leashed || event.reason == Reason::gave_up ||
            event.reason == Reason::pursuit_timeout)
            ++totals.leashes;
        break;
    case EventKind::attack: count_attack(tally, event); break;
    case EventKind::death: count_death(tally, event); break;
    case EventKind::shell:
        ++totals.shells;
        if (event.flag) ++totals.shells_on_target;
        break;
    case EventKind::drop: count_drop(tally, event); break;
    case EventKind::fight: totals.fight_time.add(event); break;
    case EventKind::exp:
        if (!is_player(tally, event.other_subject)) break;
        add_to(totals.exp, event.amount);
        add_to(tally.subjects[event.other_subject].exp, event.amount);
        break;
    case EventKind::pickup: add_to(totals.pickups, event.amount); break;
    case EventKind::heal: add_to(totals.healing, event.amount); break;
    case EventKind::gather: count_for_both(tally, event, &Totals::gathers); break;
    case EventKind::visit: count_for_both(tally, event, &Totals::visits); break;
    case EventKind::cast:
        if (event.flag) ++tally.placeholder_casts[event.name];
        break;
    case EventKind::delay: count_delay(tally, event); break;
    default: break;
    }
}

} // namespace

Tally::Tally(const Content& run_content, const Tally& earlier) : Tally(run_content) {
    static_cast<WorldTotals&>(*this) = static_cast<const WorldTotals&>(earlier);
    std::map<std::string_view, const Totals*> by_key;
    for (const Role* role : earlier.content.subjects) by_key[role->definition->key] = &earlier.subjects[role->subject];
    for (const Role* role : content.subjects) {
        if (by_key.contains(role->definition->key)) subjects[role->subject] = *by_key.at(role->definition->key);
    }
    traffic.take_over_from(earlier.traffic);
}

void KillTimes::add(std::int64_t ticks) {
    const auto place =
        std::partition_point(counts_.begin(), counts_.end(), [&](const auto& one) { return one.first < ticks; });
    ++(place != counts_.end() && place->first == ticks ? place : counts_.emplace(place, ticks, 0))->second;
}

std::int64_t KillTimes::percentile(int percent) const {
    std::int64_t kills = 0;
    for (const auto& [ticks, count] : counts_) kills += count;
    std::int64_t rank = (kills * percent + 99) / 100;
    return std::find_if(counts_.begin(), counts_.end(), [&](const auto& one) { return (rank -= one.second) <= 0; })
        ->first;
}

void Tally::restart() {
    const auto blank = []<class Sums>(Sums& sums) {
        KillTimes times = std::move(sums.kill_times).emptied();
        sums = Sums{};
        sums.kill_times = std::move(times);
    };
    blank(static_cast<WorldTotals&>(*this));
    std::for_each(subjects.begin(), subjects.end(), blank);
    traffic = TrafficTally(content);
}

void Tally::add(const World& world) {
    now = world.now();
    outcome = world.outcome();
    if (content.rules.view_traffic) traffic.add(world);
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        add(world.scene(index).events);
        events += world.scene(index).unlisted_moves;
    }
}

void Tally::add(std::span<const Event> batch) {
    events += std::ssize(batch);
    for (const Event& event : batch) {
        if (event.kind == EventKind::move) continue;
        events -= is_note(event.kind) ? 1 : 0;
        count(*this, event);
    }
}

} // namespace npcsim
