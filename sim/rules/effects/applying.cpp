#include "rules/effects/applying.hpp"

#include "rules/combat/damage.hpp"
#include "rules/death/life.hpp"
#include "rules/effects/rolling.hpp"
#include "rules/hate/hate.hpp"
#include "rules/hate/threat.hpp"
#include "rules/resources/resources.hpp"
#include "rules/skills/warmups.hpp"
#include "rules/statuses/statuses.hpp"
#include "world/prefetch.hpp"

#include <functional>

namespace npcsim {
namespace {

void put_in_flight(Scene& scene, const Impact& impact) {
    if (!scene.actor(impact.receiver).present()) return;
    KeyedList<InFlight>& flights = scene.edit_optional_state(impact.receiver).in_flight;
    const std::uint32_t key = flights.empty() ? 1 : std::prev(flights.end())->key + 1;
    flights.at(key) = {key,
                       scene.now + impact.delay,
                       scene.actor(impact.source).id,
                       scene.cold_state(impact.source).lives,
                       impact.effect->name,
                       impact.skill->id,
                       impact.amount,
                       impact.detail,
                       impact.last_damage,
                       impact.outcome,
                       !impact.hits,
                       impact.cell,
                       impact.began,
                       impact.depth};
    scene.dirty.awaited.emplace_back(impact.receiver, scene.now + impact.delay);
}

void apply_to_living(Scene& scene, const Impact& impact) {
    const Effect& effect = *impact.effect;
    switch (*effect.action) {
    case EffectAction::heal: apply_heal(scene, impact); break;
    case EffectAction::hate: apply_hate(scene, impact); break;
    case EffectAction::status: apply_status(scene, impact); break;
    case EffectAction::dispel: apply_dispel(scene, impact); break;
    case EffectAction::interrupt: apply_interrupt(scene, impact); break;
    default:
        change_pool(scene, impact.receiver, *effect.resource, impact.amount, impact.name);
        scene.wake_alone(impact.receiver);
    }
}

void apply_impact(Scene& scene, const Impact& impact) {
    // A command may have killed the receiver, or sent either party away, since the effect was rolled.
    const Actor& receiver = scene.actor(impact.receiver);
    if (!receiver.is_in_play() || scene.actor(impact.source).state == State::none) return;
    if (impact.delay != Ticks{}) return put_in_flight(scene, impact);
    const Effect& effect = *impact.effect;
    if (!effect.is(EffectAction::dispel) && receiver.role->loadout->is_immune_to(effect.tag)) return;
    if (effect.is(EffectAction::damage)) return apply_damage(scene, impact);
    if (!effect.is(EffectAction::hate)) provoke(scene, impact);
    if (effect.is(EffectAction::taunt)) apply_taunt(scene, impact);
    else if (receiver.present() && !receiver.role->noncombatant) apply_to_living(scene, impact);
}

/// The attacker that dealt the most damage in `hits`, which have one victim and are sorted by attacker. A die settles a
/// tie.
ActorHandle find_killer(const Scene& scene, std::span<const Impact> hits) {
    Rolls rolls = scene.dice.rolls(scene.actor(hits.front().receiver).id, Purpose::killer, scene.now.n);
    ActorHandle killer = no_actor;
    std::int64_t most = -1;
    std::int64_t tied = 0;
    for (std::size_t i = 0; i < hits.size();) {
        const ActorHandle attacker = hits[i].source;
        std::int64_t dealt = 0;
        for (; i < hits.size() && hits[i].source == attacker; ++i) dealt = saturating_add(dealt, hits[i].amount);
        if (dealt < most) continue;
        tied = dealt == most ? tied + 1 : 1;
        most = dealt;
        // Each further tied attacker takes over with chance 1/tied, which makes all of them equally likely.
        if (rolls.below(tied) == 0) killer = attacker;
    }
    return killer;
}

/// Kills the actors that `hits` have left without hit points.
void resolve_deaths(Scene& scene, std::vector<Impact>& hits) {
    std::erase_if(hits, [&](const Impact& hit) {
        const Actor& victim = scene.actor(hit.receiver);
        return victim.alive() || !victim.is_in_play() || !hit.effect->is(EffectAction::damage) ||
               hit.delay != Ticks{} || scene.actor(hit.source).state == State::none;
    });
    const auto ids = [&](const Impact& hit) {
        return std::pair(scene.actor(hit.receiver).id, scene.actor(hit.source).id);
    };
    std::sort(hits.begin(), hits.end(), [&](const Impact& a, const Impact& b) { return ids(a) < ids(b); });
    for (auto first = hits.begin(); first != hits.end();) {
        const auto end =
            std::find_if(first, hits.end(), [&](const Impact& hit) { return hit.receiver != first->receiver; });
        die(scene, first->receiver, find_killer(scene, {first, end}));
        first = end;
    }
}

} // namespace

void apply_support(Scene& scene) {
    std::swap(scene.applying, scene.intents.support);
    for (const Impact& impact : scene.applying) apply_impact(scene, impact);
    scene.applying.clear();
}

// The loop ends, because a chain of reactions has a limited depth, and each actor dies only once.
void apply_hits(Scene& scene) {
    while (!scene.intents.hits.empty()) {
        std::swap(scene.applying, scene.intents.hits);
        each_with_lookahead<Impact>(scene, scene.applying, std::mem_fn(&Impact::receiver),
                                    [&](const Impact& impact) { apply_impact(scene, impact); });
        resolve_deaths(scene, scene.applying);
        scene.applying.clear();
    }
}

void land_effects(Scene& scene, ActorHandle receiver) {
    Tick next = never;
    bool any_lands = false;
    for (const InFlight& flight : scene.optional_state(receiver).in_flight) {
        if (flight.lands > scene.now) next = std::min(next, flight.lands);
        if (flight.lands > scene.now) continue;
        any_lands = true;
        const ActorHandle source = scene.find(flight.source);
        const Skill& skill = scene.content.skill_named(flight.skill);
        const bool is_safe = scene.actor(receiver).immune && !skill.is_support && source != receiver;
        if (source == no_actor || scene.actor(source).offline || is_safe) continue;
        const Impact impact{.source = source,
                            .receiver = receiver,
                            .effect = scene.content.named<Effect>(flight.effect),
                            .skill = &skill,
                            .amount = flight.amount,
                            .detail = flight.detail,
                            .last_damage = flight.last_damage,
                            .name = skill.name,
                            .outcome = flight.outcome,
                            .cell = flight.cell,
                            .began = flight.began,
                            .hits = !flight.misses,
                            .past_life = flight.source_life != scene.cold_state(source).lives,
                            .depth = flight.depth};
        queue_impact(scene, impact, skill.is_support && skill.damage == nullptr);
    }
    if (any_lands)
        scene.edit_optional_state(receiver).in_flight.erase_if(
            [&](const InFlight& flight) { return flight.lands <= scene.now; });
    if (next != never) scene.dirty.awaited.emplace_back(receiver, next);
}

} // namespace npcsim
