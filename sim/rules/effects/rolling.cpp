#include "rules/effects/rolling.hpp"

#include "core/error.hpp"
#include "rules/combat/hits.hpp"
#include "rules/skills/skills.hpp"

namespace npcsim {
namespace {

std::int64_t scaled_amount(const EffectRun& run, const Effect& effect, std::int64_t lowest) {
    return to_whole(run.context(*effect.amount) * to_real(run.stacks), lowest, max_amount);
}

/// Works out the numbers of any effect but damage. Returns false if they leave nothing to do.
bool roll_numbers(const EffectRun& run, const Effect& effect, Impact& impact) {
    const FormulaContext& context = run.context;
    switch (*effect.action) {
    case EffectAction::heal: impact.amount = scaled_amount(run, effect, 0); return true;
    case EffectAction::hate:
    case EffectAction::resource: impact.amount = scaled_amount(run, effect, -max_amount); return true;
    case EffectAction::status:
        impact.amount = context.value_or(effect.stacks, 1);
        impact.detail = context.value_or(effect.duration, 0);
        return impact.amount > 0 && (impact.detail > 0 || !effect.duration);
    case EffectAction::dispel: impact.amount = context.value_or(effect.count, max_number); return true;
    case EffectAction::interrupt: impact.amount = context.value_or(effect.lockout, 0); return true;
    case EffectAction::taunt: impact.amount = context.unreported(*effect.taunt_time); return true;
    case EffectAction::summon:
        impact.amount = context.unreported(*effect.count);
        impact.detail = context.value_or(effect.max, static_cast<std::int32_t>(impact.amount));
        return true;
    case EffectAction::area:
        impact.amount = context.unreported(*effect.radius);
        impact.detail = context.unreported(*effect.life);
        return impact.detail > 0;
    default: impact.amount = context.value_or(effect.cells, 0); return true;
    }
}

bool displaces(const Effect& effect) {
    return effect.action >= EffectAction::push && effect.action <= EffectAction::teleport;
}
bool spawns(const Effect& effect) { return effect.is(EffectAction::summon) || effect.is(EffectAction::area); }

/// Damage over time needs both parties out of safe zones, as an attack does.
bool can_be_damaged(const Scene& scene, const Impact& impact) {
    return scene.actor(impact.receiver).can_fight() &&
           (impact.delivery != Delivery::over_time || impact.past_life || !scene.actor(impact.source).immune);
}

/// Returns false after damage that does not hit.
bool roll_damage_effect(EffectRun& run, Impact& impact) {
    FormulaContext& context = run.context;
    if (!can_be_damaged(context.scene, impact)) return false;
    roll_damage(context, impact, run.stacks);
    context.outcome = impact.outcome;
    context.damage = impact.amount;
    run.has_hit = run.has_hit || impact.hits;
    context.scene.intents.hits.push_back(impact);
    return impact.hits;
}

void roll_other_effect(const EffectRun& run, Impact& impact, ActorHandle target) {
    const FormulaContext& context = run.context;
    Scene& scene = context.scene;
    const Effect& effect = *impact.effect;
    impact.outcome = context.outcome;
    impact.last_damage = static_cast<std::int32_t>(std::min<std::int64_t>(context.damage, max_number));
    const ActorHandle other = effect.on == Recipient::self ? target : impact.source;
    if (displaces(effect) && other != no_actor) impact.cell = scene.actor(other).cell;
    else if (!displaces(effect) && impact.receiver != no_actor && (effect.on == Recipient::self || !effect.once))
        impact.cell = scene.actor(impact.receiver).cell;
    if (effect.is(EffectAction::cast)) {
        count_chained_effect(scene, effect);
        return release_for_effect(context, impact);
    }
    if (spawns(effect)) impact.receiver = impact.source;
    if (roll_numbers(run, effect, impact)) queue_impact(scene, impact, run.is_support);
}

} // namespace

void roll_effects(EffectRun& run, ActorHandle target) {
    FormulaContext& context = run.context;
    Scene& scene = context.scene;
    const std::pair before(context.outcome, context.damage);
    context.target = target;
    // The facts go to the trace of the one who acts, or else to the target's.
    if (scene.tracers != nullptr) [[unlikely]] {
        context.trace = scene.trace(scene.actor(context.self));
        if (!context.trace && target != no_actor) context.trace = scene.trace(scene.actor(target));
    }
    for (const Effect& effect : run.effects) {
        if (effect.once ? run.has_begun : target == no_actor) continue;
        context.dice.effect = effect.dice_key;
        if (!context.holds(effect.condition)) continue;
        if (effect.chance && !context.rolls_under(context(*effect.chance), effect.name, "chance of an effect"))
            continue;
        run.has_happened = true;
        Impact impact = run.common;
        impact.effect = &effect;
        impact.receiver = effect.on == Recipient::self ? context.self : target;
        if (!effect.is(EffectAction::damage)) roll_other_effect(run, impact, target);
        else if (!roll_damage_effect(run, impact)) break;
    }
    run.has_begun = true;
    std::tie(context.outcome, context.damage) = before;
}

void queue_impact(Scene& scene, const Impact& impact, bool is_support) {
    Intents& intents = scene.intents;
    const bool is_now = impact.delay == Ticks{};
    if (is_now && spawns(*impact.effect)) intents.summon_requests.push_back(impact);
    else if (is_now && displaces(*impact.effect)) intents.displacements.push_back(impact);
    else (is_support ? intents.support : intents.hits).push_back(impact);
}

void count_chained_effect(Scene& scene, const Effect& effect) {
    if (++scene.chained_effects <= max_chained_effects) return;
    throw InputError(effect.path + " takes tick " + std::to_string(scene.now.n) + " past the limit of " +
                     std::to_string(max_chained_effects) + " reactions and casts. Give the reactions a cooldown_ms.");
}

} // namespace npcsim
