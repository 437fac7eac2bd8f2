#include "replay/explain/decision_reasons.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim {
namespace {

/// What to say for a reason: some words, the numbers that the rule noted, and the settings that it went by.
struct Rule {
    Reason reason;
    std::string_view words;
    std::vector<std::string_view> numbers{};
    std::vector<std::string_view> keys{};
};

const std::vector<Rule>& transition_rules() {
    constexpr std::string_view gap = "cells to the enemy";
    constexpr std::string_view reach = "cells of reach with its skill";
    constexpr std::string_view bodies = "cells of reach with both bodies";
    static const std::vector<Rule> rules{
        {Reason::awake, "its daze is over", {}, {"idle_ms"}},
        {Reason::has_enemy, "it has an enemy", {gap}},
        {Reason::player_in_sight, "it sees a player", {gap}, {"alert_radius"}},
        {Reason::npc_in_sight, "it sees an enemy", {gap}, {"alert_radius"}},
        {Reason::enemy_out_of_reach, "it can neither reach nor strike any enemy", {}, {"attack_range", "run_ms"}},
        {Reason::in_range, "", {gap, reach, bodies}, {"attack_range"}},
        {Reason::out_of_range, "", {gap, reach, bodies}, {"attack_range"}},
        {Reason::no_enemy, "it has no enemy left"},
        {Reason::leashed,
         "",
         {"cells from home", "cells from where the fight began", "cells outside its region"},
         {"pursue_radius"}},
        {Reason::gave_up, "it has not hurt its target for too long", {}, {"give_up_ms"}},
        {Reason::low_hp, "", {}, {"flee_percent"}},
        {Reason::flee_over, "its flight is over", {}, {"flee_ms"}},
        {Reason::cornered, "it is cornered"},
        {Reason::at_home, "it is back"},
        {Reason::died, "it has died"},
        {Reason::no_respawn, "it does not respawn"},
        {Reason::will_respawn, "it will respawn"},
        {Reason::ally_hurt, "an ally calls for help", {gap}},
        {Reason::master_fights, "its master is in a fight", {gap}},
        {Reason::player_near, "a player is within its nine screens"},
        {Reason::no_player_near, "no player is within its nine screens"},
        {Reason::line_blocked, "it has no clear line", {gap, reach}},
        {Reason::no_slot_yet, "it has no attack slot", {gap}},
        {Reason::pursuit_timeout, "it has chased for too long", {}, {"pursue_ms"}},
        {Reason::visited, "a player visits"},
        {Reason::visitors_left, "its guests have left"},
        {Reason::changed, "a trigger or a script has changed it"},
        {Reason::despawned, "a trigger or a script has removed it"},
    };
    return rules;
}

std::string listed(const std::vector<std::string>& parts) { return fmt::format("{}", fmt::join(parts, ", ")); }

std::string_view last_part(std::string_view key) { return key.substr(key.rfind('.') + 1); }

} // namespace

const Fact* DecisionReasons::fact(std::string_view name) const {
    const auto found = std::find_if(facts.begin(), facts.end(), [&](const Fact& one) {
        return one.kind <= Fact::Kind::number && last_part(one.name) == name;
    });
    return found != facts.end() ? &*found : nullptr;
}

std::string DecisionReasons::setting(std::string_view key) const {
    if (key == "flee_percent") return fmt::format("flee_percent {}", role.flee_percent);

    // A formula or a modifier decides a number key, so the role has its value.
    std::optional<std::int64_t> number;
    Stats::all_keys(*role.stats, [&]<class T>(std::string_view name, const T& member, const char*, Range = {}) {
        if constexpr (std::is_same_v<T, Period>) number = name == key ? member.ms : number;
        else number = name == key ? member : number;
    });
    if (number) return fmt::format("{} {}", key, *number);
    const Table& table = table_named("ai");
    const Value& value = settings.effective(table, settings.rows(table).at(role.ai->row), *find_key(table.keys, key));
    return fmt::format("{} {}", key, value.is<std::string>() ? value.text() : value.to_toml());
}

std::string DecisionReasons::of_transition(const std::string& reason) const {
    const auto rule = std::find_if(transition_rules().begin(), transition_rules().end(),
                                   [&](const Rule& one) { return word(one.reason) == reason; });
    if (rule == transition_rules().end()) return "";
    std::vector<std::string> parts;
    if (!rule->words.empty()) parts.emplace_back(rule->words);
    if (rule->reason == Reason::low_hp) parts.push_back(fmt::format("{} of {} HP", before.hp, role.stats->hp));
    if (const Fact* wait = fact("respawn_ms"); wait != nullptr && rule->reason == Reason::will_respawn)
        parts.push_back(fmt::format("respawn_ms {}", wait->value));
    bool keys_apply = true;
    for (const std::string_view name : rule->numbers) {
        const Fact* number = fact(name);
        if (number == nullptr) continue;
        std::string text = fmt::format("{} {}", number->value, name);
        if (number->value == 1) text.erase(text.find("cells") + 4, 1);
        parts.push_back(std::move(text));
        // A skill's reach and a region take the place of the type's own figure.
        keys_apply = keys_apply && !name.ends_with("skill") && !name.ends_with("region");
    }
    for (const std::string_view key : rule->keys) {
        if (keys_apply) parts.push_back(setting(key));
    }
    return listed(parts);
}

std::string DecisionReasons::of_hit() const {
    std::vector<std::string> parts;
    if (const Fact* die = fact("hit (below accuracy hits)"))
        parts.push_back(fmt::format("die {} against accuracy {} and avoid {}", die->value, fact("accuracy")->value,
                                    fact("avoid")->value));
    if (const Fact* roll = fact("damage roll"))
        parts.push_back(
            fmt::format("roll {} of {}..{}", roll->value, fact("attack_min")->value, fact("attack_max")->value));
    if (const Fact* power = fact("power_percent"); power != nullptr && power->value != 100)
        parts.push_back(fmt::format("power_percent {}", power->value));
    if (const Fact* roll = fact("roll with statuses")) parts.push_back(fmt::format("{} with statuses", roll->value));
    // A damage type shows its own formulas.
    if (std::any_of(facts.begin(), facts.end(), [](const Fact& one) { return one.name.starts_with("damage_type."); }))
        return listed(parts);
    const Fact* base = fact("defense");
    const Fact* modified = fact("defense with statuses");
    if (base == nullptr || base->value == 0) return listed(parts);
    parts.push_back(modified != nullptr ? fmt::format("defense {} ({} without statuses)", modified->value, base->value)
                                        : fmt::format("defense {}", base->value));
    if (const Fact* scale = fact("defense_scale")) parts.push_back(fmt::format("defense_scale {}", scale->value));
    return listed(parts);
}

std::string DecisionReasons::of_fizzle(const std::string& reason) const {
    const Fact* gap = fact("cells to the target");
    const Fact* reach = fact("cells of reach with the leeway");
    if (gap == nullptr || reach == nullptr) return reason;
    return fmt::format("{}, {} {}, {} {}", reason, gap->value, gap->name, reach->value, reach->name);
}

std::string DecisionReasons::of_aim() const {
    std::vector<std::string> rounds;
    std::vector<std::string> counts;
    std::vector<std::int64_t> numbers;
    for (const Fact& one : facts) {
        if (one.name.starts_with("enemies ")) {
            counts.push_back(fmt::format("{} {}", one.name.substr(one.name.find(' ') + 1), one.value));
            numbers.push_back(one.value);
        }
        if (one.name != "quadrant") continue;
        std::size_t chosen = 0;
        for (std::int64_t die = one.value; die >= numbers[chosen]; ++chosen) die -= numbers[chosen];
        rounds.push_back(fmt::format("{}, so {}", listed(counts), counts[chosen].substr(0, counts[chosen].find(' '))));
        counts.clear();
        numbers.clear();
    }
    if (!counts.empty()) rounds.emplace_back("none in any quadrant, so a random cell");
    return rounds.empty() ? "" : fmt::format("enemies {}", fmt::join(rounds, "; then "));
}

std::string DecisionReasons::of(const Value& event, const std::vector<Value>& all) const {
    const std::string& kind = event["event"].text();
    if (kind == "state") return of_transition(event["reason"].text());
    if (kind == "fizzle") return of_fizzle(event["reason"].text());
    if (kind == "shell" || kind == "warmup") return of_aim();
    // Of several blows in one tick, the facts do not say which is whose.
    const auto is_attack = [](const Value& one) { return one["event"] == Value("attack"); };
    return is_attack(event) && std::count_if(all.begin(), all.end(), is_attack) == 1 ? of_hit() : "";
}

std::string DecisionReasons::of_target() const {
    const bool has_chosen = !role.is_player() && before.target != ActorId::none;
    return fmt::format("takes {} as its target{}", number_of(after.target),
                       has_chosen ? fmt::format(": by {}", word(role.ai->target)) : "");
}

std::vector<std::string> lines_of(const std::vector<Fact>& facts, std::initializer_list<Fact::Kind> kinds) {
    std::vector<std::string> lines;
    std::set<std::string_view> seen;
    for (const Fact& fact : facts) {
        if (std::find(kinds.begin(), kinds.end(), fact.kind) != kinds.end() && seen.insert(fact.name).second)
            lines.push_back(fact.name);
    }
    return lines;
}

} // namespace npcsim
