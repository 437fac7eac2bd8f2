#include "rules/blows.hpp"

#include "script/hooks.hpp"
#include "world/sides.hpp"
#include "world/statuses.hpp"

#include <algorithm>
#include <span>

namespace npcsim {
namespace {

/// The dice of one blow. `victim_key` tells the victims of one blast apart.
struct BlowDice {
    const Scene& scene;
    Slot roller;
    std::uint32_t victim_key;

    [[nodiscard]] Rolls operator()(Purpose purpose) const {
        return scene.dice.rolls(scene.actor(roller).id, purpose, scene.details(roller).attack_number())
            .about(victim_key);
    }
};

bool has_formula(const Scene& scene, Hook hook) {
    return scene.content.formulas != nullptr && scene.content.formulas->has(hook);
}

bool roll_hit(Scene& scene, const Blow& blow, const BlowDice& dice, Trace trace) {
    if (has_formula(scene, Hook::hit)) return formula_hit(scene, blow, dice(Purpose::hit));
    const Role& attacker = *scene.actor(blow.attacker).role;
    const Role& victim = *scene.actor(blow.victim).role;
    const std::int64_t avoid = trace.setting(victim.definition->key, "avoid", victim.stats->avoid);
    if (avoid == 0) return true;
    const std::int64_t accuracy = trace.setting(attacker.definition->key, "accuracy", attacker.stats->accuracy);
    return trace.die("hit (below accuracy hits)", dice(Purpose::hit).below(accuracy + avoid)) < accuracy;
}

std::int64_t empowered(const Scene& scene, Slot attacker, std::int64_t roll, int power_percent) {
    roll = scale(roll, power_percent, 100);
    return scene.actor(attacker).extras == 0 ? roll : scale(roll, percent_under(scene, attacker, Effect::attack), 100);
}

std::int64_t after_defense(const Scene& scene, Slot victim, std::int64_t roll, Trace trace) {
    const Role& role = *scene.actor(victim).role;
    trace.setting(role.definition->key, "defense", role.stats->defense);
    const std::int64_t defense = defense_of(scene, victim);
    const Rules& rules = scene.content.rules;
    if (trace.setting(rules.key, "damage", rules.damage) == DamageRule::subtract)
        return std::max<std::int64_t>(roll - defense, 1);
    const std::int64_t k = trace.setting(rules.key, "defense_scale", rules.defense_scale);
    return std::max<std::int64_t>(scale(roll, k, k + defense), 1);
}

std::int64_t roll_damage(Scene& scene, const Blow& blow, const BlowDice& dice, Trace trace) {
    const Role& attacker = *scene.actor(blow.attacker).role;
    const int low = trace.setting(attacker.definition->key, "attack_min", attacker.stats->attack_min);
    const int high = trace.setting(attacker.definition->key, "attack_max", attacker.stats->attack_max);
    const int power = trace.setting(blow.skill->key, "power_percent", blow.skill->power_percent);
    Rolls rolls = dice(Purpose::damage);
    const std::int64_t roll =
        empowered(scene, blow.attacker, trace.die("damage roll", rolls.between(low, high)), power);
    return has_formula(scene, Hook::damage) ? formula_damage(scene, blow, roll, rolls)
                                            : after_defense(scene, blow.victim, roll, trace);
}

void roll_blow(Scene& scene, Blow& blow, const BlowDice& dice) {
    // A blow is part of the story of both who are in it.
    const Trace own = scene.trace(scene.actor(blow.attacker));
    const Trace trace = own ? own : scene.trace(scene.actor(blow.victim));
    if (roll_hit(scene, blow, dice, trace)) blow.damage = roll_damage(scene, blow, dice, trace);
}

/// One blow like `sample` at each enemy of `roller` within the radius, by id.
bool roll_at_all(Scene& scene, Slot roller, Blow sample, Cell centre, int radius) {
    std::vector<Blow>& blows = scene.intents.blows;
    const auto first = static_cast<std::ptrdiff_t>(blows.size());
    each_enemy(scene, scene.actor(roller), centre, radius, [&](Slot victim, const Actor&) {
        sample.victim = victim;
        blows.push_back(sample);
    });
    const std::span added(blows.begin() + first, blows.end());
    std::sort(added.begin(), added.end(),
              [&](const Blow& a, const Blow& b) { return scene.actor(a.victim).id < scene.actor(b.victim).id; });
    for (Blow& blow : added) roll_blow(scene, blow, {scene, roller, number_of(scene.actor(blow.victim).id)});
    return std::any_of(added.begin(), added.end(), [](const Blow& blow) { return blow.damage > 0; });
}

} // namespace

void strike(Scene& scene, Slot attacker, Slot victim, const Skill& skill) {
    scene.intents.blows.push_back({attacker, victim, &skill, 0, skill.name});
    roll_blow(scene, scene.intents.blows.back(), {scene, attacker, 0});
}

bool blast(Scene& scene, Slot attacker, Cell centre, const Skill& skill) {
    const int radius = scene.trace(scene.actor(attacker)).setting(skill.key, "radius", skill.radius);
    return scene.actor(attacker).exposed() &&
           roll_at_all(scene, attacker, {attacker, no_slot, &skill, 0, skill.name}, centre, radius);
}

void strike_from_area(Scene& scene, Slot area, Slot caster) {
    const Actor& actor = scene.actor(area);
    const Skill& skill = *actor.role->area;
    const int radius = scene.trace(actor).setting(skill.key, "area.radius", skill.area.radius);
    roll_at_all(scene, area, {caster, no_slot, &skill, 0, skill.name, Delivery::area}, actor.cell, radius);
}

std::int64_t typical_damage(const Scene& scene, Slot attacker, Slot victim, const Skill& skill) {
    const Stats& stats = scene.actor(attacker).stats();
    const std::int64_t mean = (std::int64_t{stats.attack_min} + stats.attack_max) / 2;
    return after_defense(scene, victim, empowered(scene, attacker, mean, skill.power_percent), {});
}

} // namespace npcsim
