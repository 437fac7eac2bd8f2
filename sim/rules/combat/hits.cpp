#include "rules/combat/hits.hpp"

#include "rules/combat/formulas.hpp"
#include "rules/hate/sides.hpp"
#include "rules/statuses/statuses.hpp"

#include <algorithm>
#include <span>

namespace npcsim {
namespace {

/// The dice of one attack. `victim_key` gives each victim of a blast separate dice.
struct HitDice {
    const Scene& scene;
    ActorHandle roller;
    std::uint32_t victim_key;

    [[nodiscard]] Rolls operator()(Purpose purpose) const {
        return scene.dice.rolls(scene.actor(roller).id, purpose, scene.cold_state(roller).attack_number())
            .about(victim_key);
    }
};

bool has_formula(const Scene& scene, Hook hook) {
    return scene.content.formulas != nullptr && scene.content.formulas->has(hook);
}

bool roll_hit(Scene& scene, const Hit& hit, const HitDice& dice, Trace trace) {
    if (has_formula(scene, Hook::hit)) return formula_hit(scene, hit, dice(Purpose::hit));
    const Role& attacker = *scene.actor(hit.attacker).role;
    const Role& victim = *scene.actor(hit.victim).role;
    const std::int64_t avoid = trace.setting(victim.definition->key, "avoid", victim.stats->avoid);
    if (avoid == 0) return true;
    const std::int64_t accuracy = trace.setting(attacker.definition->key, "accuracy", attacker.stats->accuracy);
    return trace.die("hit (below accuracy hits)", dice(Purpose::hit).below(accuracy + avoid)) < accuracy;
}

/// The attacker's statuses do not count for a hit from its past life.
std::int64_t with_attack_modifiers(const Scene& scene, const Hit& hit, std::int64_t roll, Trace trace) {
    roll = scale(roll, trace.setting(hit.skill->key, "power_percent", hit.skill->power_percent), 100);
    if (scene.actor(hit.attacker).optional_state == 0 || hit.past_life) return roll;
    const std::int64_t modified = scaled_by_statuses(scene, hit.attacker, Effect::attack, roll, trace);
    return modified == roll ? roll : trace.number("roll with statuses", modified);
}

std::int64_t after_defense(const Scene& scene, ActorHandle victim, std::int64_t roll, Trace trace) {
    const Role& role = *scene.actor(victim).role;
    trace.setting(role.definition->key, "defense", role.stats->defense);
    const std::int64_t defense = defense_of(scene, victim, trace);
    if (defense != role.stats->defense) trace.number("defense with statuses", defense);
    const Rules& rules = scene.content.rules;
    if (trace.setting(rules.key, "damage", rules.damage) == DamageRule::subtract)
        return std::max<std::int64_t>(roll - defense, 1);
    const std::int64_t k = trace.setting(rules.key, "defense_scale", rules.defense_scale);
    return std::max<std::int64_t>(scale(roll, k, k + defense), 1);
}

std::int64_t roll_damage(Scene& scene, const Hit& hit, const HitDice& dice, Trace trace) {
    const Role& attacker = *scene.actor(hit.attacker).role;
    const int low = trace.setting(attacker.definition->key, "attack_min", attacker.stats->attack_min);
    const int high = trace.setting(attacker.definition->key, "attack_max", attacker.stats->attack_max);

    Rolls rolls = dice(Purpose::damage);
    const std::int64_t roll =
        with_attack_modifiers(scene, hit, trace.die("damage roll", rolls.between(low, high)), trace);
    return has_formula(scene, Hook::damage) ? formula_damage(scene, hit, roll, rolls)
                                            : after_defense(scene, hit.victim, roll, trace);
}

void roll_attack(Scene& scene, Hit& hit, const HitDice& dice) {
    // The facts of an attack go to the attacker's trace, or else to the victim's.
    const Trace own = scene.trace(scene.actor(hit.attacker));
    const Trace trace = own ? own : scene.trace(scene.actor(hit.victim));
    if (roll_hit(scene, hit, dice, trace)) hit.damage = roll_damage(scene, hit, dice, trace);
}

/// Rolls a copy of `sample` on each enemy of `roller` within the radius, in the order of their ids.
bool roll_at_all(Scene& scene, ActorHandle roller, Hit sample, Cell centre, int radius) {
    std::vector<Hit>& hits = scene.intents.hits;
    const auto first = static_cast<std::ptrdiff_t>(hits.size());
    each_enemy(scene, scene.actor(roller), centre, radius, [&](ActorHandle victim, const Actor&) {
        sample.victim = victim;
        hits.push_back(sample);
    });
    const std::span added(hits.begin() + first, hits.end());
    std::sort(added.begin(), added.end(),
              [&](const Hit& a, const Hit& b) { return scene.actor(a.victim).id < scene.actor(b.victim).id; });
    for (Hit& hit : added) roll_attack(scene, hit, {scene, roller, number_of(scene.actor(hit.victim).id)});
    return std::any_of(added.begin(), added.end(), [](const Hit& hit) { return hit.damage > 0; });
}

} // namespace

void hit_target(Scene& scene, ActorHandle attacker, ActorHandle victim, const Skill& skill) {
    scene.intents.hits.push_back({attacker, victim, &skill, 0, skill.name});
    roll_attack(scene, scene.intents.hits.back(), {scene, attacker, 0});
}

bool hit_around(Scene& scene, ActorHandle attacker, Cell centre, const Skill& skill) {
    const int radius = scene.trace(scene.actor(attacker)).setting(skill.key, "radius", skill.radius);
    return scene.actor(attacker).can_fight() &&
           roll_at_all(scene, attacker, {attacker, no_actor, &skill, 0, skill.name}, centre, radius);
}

void hit_from_area(Scene& scene, ActorHandle area, ActorHandle caster) {
    const Actor& actor = scene.actor(area);
    const Skill& skill = *actor.role->area;
    const int radius = scene.trace(actor).setting(skill.key, "area.radius", skill.area.radius);
    const bool past_life = scene.optional_state(area).identity.past_life;
    roll_at_all(scene, area, {caster, no_actor, &skill, 0, skill.name, Delivery::area, past_life}, actor.cell, radius);
}

std::int64_t typical_damage(const Scene& scene, ActorHandle attacker, ActorHandle victim, const Skill& skill) {
    const Stats& stats = scene.actor(attacker).stats();
    const std::int64_t mean = (std::int64_t{stats.attack_min} + stats.attack_max) / 2;
    return after_defense(scene, victim, with_attack_modifiers(scene, {attacker, victim, &skill}, mean, {}), {});
}

} // namespace npcsim
