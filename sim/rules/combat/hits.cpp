#include "rules/combat/hits.hpp"

#include "formula/evaluator.hpp"
#include "rules/combat/lua_rules.hpp"
#include "rules/statuses/statuses.hpp"

namespace npcsim {
namespace {

bool has_script_for(const FormulaContext& context, Hook hook) {
    const Script* script = context.scene.content.formulas;
    return script != nullptr && script->has(hook) && !context.uses_means;
}

/// The roll of `attack_min`..`attack_max`, times `power_percent`. The attacker's statuses do not count for a hit from
/// its past life.
std::int64_t usual_roll(const FormulaContext& context, const Impact& hit, Rolls& rolls) {
    const Trace trace = context.trace;
    const Actor& attacker = context.scene.actor(hit.source);
    const Role& role = hit.past_life ? attacker.role->unmodified() : *attacker.role;
    const int low = trace.setting(role.definition->key, "attack_min", role.stats->attack_min);
    const int high = trace.setting(role.definition->key, "attack_max", role.stats->attack_max);
    const std::int64_t die =
        context.uses_means ? (std::int64_t{low} + high) / 2 : trace.die("damage roll", rolls.between(low, high));
    const std::int64_t roll = scale(die, context(hit.skill->power_percent), 100);
    if (attacker.optional_state == 0 || hit.past_life) return roll;
    const std::int64_t modified = scaled_by_statuses(context.scene, hit.source, Scaled::attack, roll, trace);
    return modified == roll ? roll : trace.number("roll with statuses", modified);
}

bool beats_avoid(const FormulaContext& context, const Impact& hit) {
    const Scene& scene = context.scene;
    if (has_script_for(context, Hook::hit)) return script_hit(context, hit, context.dice.rolls(scene, Purpose::hit));
    const Trace trace = context.trace;
    const Role& attacker = *scene.actor(hit.source).role;
    const Role& victim = *scene.actor(hit.receiver).role;
    const std::int64_t avoid = trace.setting(victim.definition->key, "avoid", victim.stats->avoid);
    if (avoid == 0 || context.uses_means) return true;
    const std::int64_t accuracy = trace.setting(attacker.definition->key, "accuracy", attacker.stats->accuracy);
    return trace.die("hit (below accuracy hits)", context.dice.rolls(scene, Purpose::hit).below(accuracy + avoid)) <
           accuracy;
}

std::int64_t after_defense(const Scene& scene, ActorHandle victim, std::int64_t roll, Trace trace) {
    const Role& role = *scene.actor(victim).role;
    trace.setting(role.definition->key, "defense", role.unmodified().stats->defense);
    const std::int64_t defense = defense_of(scene, victim, trace);
    if (defense != role.unmodified().stats->defense) trace.number("defense with statuses", defense);
    const Rules& rules = scene.content.rules;
    if (trace.setting(rules.key, "damage", rules.damage) == DamageRule::subtract)
        return std::max<std::int64_t>(roll - defense, 1);
    const std::int64_t k = trace.setting(rules.key, "defense_scale", rules.defense_scale);
    return std::max<std::int64_t>(scale(roll, k, k + defense), 1);
}

/// Damage of 0 is a miss.
std::int64_t built_in_damage(const FormulaContext& context, const Impact& hit, std::int64_t stacks) {
    const Effect& effect = *hit.effect;
    const auto amount = [&] { return to_whole(context(*effect.amount) * to_real(stacks), 0, max_amount); };
    if (effect.is_plain) return amount();
    if (!beats_avoid(context, hit)) return 0;
    Rolls rolls = context.dice.rolls(context.scene, Purpose::damage);
    std::int64_t roll = effect.amount ? amount() : usual_roll(context, hit, rolls);
    if (stacks > 1 && !effect.amount) roll = scale(roll, stacks, 1);
    return has_script_for(context, Hook::damage) ? script_damage(context, hit, roll, rolls)
                                                 : after_defense(context.scene, hit.receiver, roll, context.trace);
}

/// Null for a plain hit.
const AttackOutcome* roll_outcome(const FormulaContext& context, const DamageType& type) {
    if (type.outcomes.empty() || context.uses_means) return nullptr;
    if (context.trace.setting(type.key, "roll", type.roll) == TableRoll::in_turn) {
        const auto found = std::find_if(type.outcomes.begin(), type.outcomes.end(), [&](const AttackOutcome& one) {
            return context.rolls_under(context(one.percent), one.name, one.word.c_str());
        });
        return found != type.outcomes.end() ? &*found : nullptr;
    }
    Real die = die_as_percent(context.dice.rolls(context.scene, Purpose::hit).below(percent_die));
    context.trace.die("attack table", static_cast<std::int64_t>(die));
    for (const AttackOutcome& outcome : type.outcomes) {
        die -= std::max<Real>(context(outcome.percent), 0);
        if (die < 0) return &outcome;
    }
    return nullptr;
}

void roll_typed_damage(FormulaContext context, Impact& hit, std::int64_t stacks) {
    const Effect& effect = *hit.effect;
    const DamageType& type = *effect.damage_type;
    // The effect's amount comes first, because its `outcome` and `damage` are those of the effect before.
    if (effect.amount) context.base = context(*effect.amount);
    context.target = hit.receiver;
    context.skill = hit.skill;
    const AttackOutcome* outcome = roll_outcome(context, type);
    context.outcome = hit.outcome = outcome != nullptr ? outcome->name : Name::none;
    hit.hits = outcome == nullptr || outcome->hits;
    if (!hit.hits) return;
    if (!effect.amount && type.amount) {
        context.base = context(*type.amount);
    } else if (!effect.amount && type.uses_attack) {
        Rolls rolls = context.dice.rolls(context.scene, Purpose::damage);
        context.base = to_real(usual_roll(context, hit, rolls));
    }
    context.base *= to_real(stacks);
    hit.amount = to_whole(type.damage ? context(*type.damage) : context.base, 0, max_amount);
}

} // namespace

void roll_damage(const FormulaContext& context, Impact& hit, std::int64_t stacks) {
    hit.detail = context.unreported(hit.skill->hate_percent);
    if (hit.effect->damage_type != nullptr) return roll_typed_damage(context, hit, stacks);
    hit.amount = built_in_damage(context, hit, stacks);
    hit.hits = hit.amount > 0;
}

std::int64_t typical_damage(FormulaContext context, std::span<const Effect> effects) {
    context.uses_means = true;
    context.trace = {};
    std::int64_t total = 0;
    for (const Effect& effect : effects) {
        if (!effect.is(EffectAction::damage) || effect.on != Recipient::target || !context.holds(effect.condition))
            continue;
        Impact hit{context.self, context.target, &effect, context.skill};
        roll_damage(context, hit, 1);
        total = saturating_add(total, hit.amount);
    }
    return total;
}

} // namespace npcsim
