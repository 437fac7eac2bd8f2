#include "rules/combat/damage.hpp"

#include "rules/death/life.hpp"
#include "rules/effects/reactions.hpp"
#include "rules/hate/hate.hpp"
#include "rules/hate/sides.hpp"
#include "rules/hate/threat.hpp"
#include "rules/pacing/pacing.hpp"
#include "rules/skills/warmups.hpp"
#include "rules/statuses/statuses.hpp"
#include "rules/timers.hpp"

namespace npcsim {
namespace {

void add_credit(Scene& scene, const Impact& hit, std::int64_t damage) {
    if (!scene.cold_state(hit.receiver).first_hit_at) scene.edit_cold_state(hit.receiver).first_hit_at = scene.now;
    if (damage == 0) return;
    Credit& credit = scene.edit_combat_lists(hit.receiver).credits.at(owner_of(scene, hit.source).id);
    credit.damage = saturating_add(credit.damage, damage);
}

void inflict_damage(Scene& scene, ActorHandle handle, std::int64_t damage) {
    Actor& victim = scene.edit_self(handle);
    if (damage > victim.hp) {
        std::int64_t& overkill = scene.edit_cold_state(handle).overkill;
        overkill = saturating_add(overkill, damage - victim.hp);
    }
    victim.hp = static_cast<std::int32_t>(std::max<std::int64_t>(victim.hp - damage, 0));
    scene.announce(handle, hp_aspect(*victim.role));
    start_regeneration(scene, handle);
}

bool respawns_this_tick(const Scene& scene, const Actor& actor) {
    return (actor.state == State::dead || actor.state == State::wait_relive) && actor.due <= scene.now;
}

/// Tells the victim's AI and its script of the damage, and restarts the attacker's `give_up_ms`.
void report_damage(Scene& scene, const Impact& hit, std::int64_t damage) {
    const Actor& attacker = scene.actor(hit.source);
    // Notices and script calls are delivered after this tick's respawns.
    const bool past_life = hit.past_life || respawns_this_tick(scene, attacker);
    scene.notices.push_back({Notice::Kind::hurt, hit.receiver, past_life ? no_actor : hit.source});
    scene.queue_script_call(
        {Hook::hurt, hit.receiver, attacker.id, ActorId::none, hit.name, hit.delivery, damage, past_life});
    if (const Period& give_up = attacker.stats().give_up;
        give_up && !attacker.role->is_player() && attacker.target == scene.actor(hit.receiver).id && !hit.past_life)
        scene.edit_cold_state(hit.source).give_up_at =
            scene.optional_state(hit.source).tactics.effort_time(scene.now) + give_up.ticks;
}

} // namespace

void start_regeneration(Scene& scene, ActorHandle handle) {
    Actor& actor = scene.edit_self(handle);
    if (actor.regen_due || scene.trace(actor).setting(actor.role->definition->key, "regen", actor.stats().regen) == 0)
        return;
    const Rules& rules = scene.content.rules;
    if (rules.regen_step) {
        const Ticks step = std::min(rules.regen_step.ticks, rules.regen.ticks);
        actor.regen_due = next_strike(scene, step, scene.now + one_tick) + Ticks{rules.regen.ticks.n - step.n};
        return;
    }
    actor.regen_due = rules.exact_timers ? restart_timer(scene.content, scene.now, {}, microseconds(rules.regen.ms),
                                                         scene.edit_optional_state(handle).remainders.regen)
                                         : scene.now + rules.regen.ticks;
}

void apply_damage(Scene& scene, const Impact& hit) {
    const Actor& attacker = scene.actor(hit.source);
    const Actor& victim = scene.actor(hit.receiver);
    // A miss changes nothing for a player, but an NPC hates its attacker for it.
    if (hit.hits || !victim.role->is_player()) scene.wake_alone(hit.receiver);
    const bool has_statuses = victim.optional_state != 0 && !scene.optional_state(hit.receiver).statuses.empty();
    const std::int64_t rolled = std::max<std::int64_t>(hit.amount, 0);
    const std::int64_t damage = has_statuses ? after_shields(scene, hit.receiver, rolled) : rolled;
    scene.emit(attacker, {.kind = EventKind::attack,
                          .other = victim.id,
                          .name = hit.name,
                          .amount = damage,
                          .flag = hit.hits,
                          .detail = hit.outcome,
                          .extra = static_cast<std::int32_t>(std::min<std::int64_t>(rolled - damage, max_number)),
                          .other_subject = victim.role->subject,
                          .gun_subject = attacker.role->shells ? attacker.role->subject : Event::no_subject});
    scene.events.back().subject = subject_for_harm(scene, hit.source, victim);
    if (!victim.role->is_player()) {
        add_hate_for_damage(scene, hit, damage);
        add_credit(scene, hit, damage);
    }
    if (!hit.hits) return;
    if (damage > 0) {
        inflict_damage(scene, hit.receiver, damage);
        report_damage(scene, hit, damage);
        if (victim.stats().flinch && hit.delivery != Delivery::over_time) flinch(scene, hit.receiver);
        if (victim.optional_state != 0) break_cast_on_damage(scene, hit);
    }
    if (hit.delivery != Delivery::over_time && scene.content.has_reactions) {
        if (!hit.past_life)
            react(scene, hit.source, {ReactsTo::hits, hit.receiver, hit.skill, hit.outcome, damage, hit.depth});
        react(scene, hit.receiver,
              {ReactsTo::is_hit, hit.past_life ? no_actor : hit.source, hit.skill, hit.outcome, damage, hit.depth});
    }
    if (has_statuses) end_broken_statuses(scene, hit.receiver, damage > 0, hit.depth);
}

void apply_recovery(Scene& scene, const Recovery& recovery) {
    Actor& actor = scene.edit_self(recovery.handle);
    actor.hp =
        static_cast<std::int32_t>(std::min<std::int64_t>(std::int64_t{actor.hp} + recovery.hp, actor.stats().hp));
    scene.wake(recovery.handle, hp_aspect(*actor.role));
    if (actor.hp < actor.stats().hp) return;
    actor.regen_due = {};
    forget_old_fight(scene, recovery.handle);
    const Rules& rules = scene.content.rules;
    if (!scene.combat_lists(recovery.handle).credits.empty() &&
        scene.trace(actor).setting(rules.key, "reset_credit_at_full_hp", rules.reset_credit_at_full_hp))
        scene.edit_combat_lists(recovery.handle).credits.clear();
}

void apply_heal(Scene& scene, const Impact& heal) {
    const Actor& receiver = scene.actor(heal.receiver);
    const auto healed = static_cast<std::int32_t>(
        std::clamp<std::int64_t>(receiver.stats().hp - receiver.hp, 0, std::max<std::int64_t>(heal.amount, 0)));
    for (const auto& [kind, amount] :
         {std::pair<EventKind, std::int64_t>{EventKind::heal, healed}, {EventKind::overheal, heal.amount - healed}}) {
        if (amount <= 0) continue;
        scene.emit(scene.actor(heal.source), {.kind = kind, .other = receiver.id, .name = heal.name, .amount = amount});
        scene.events.back().subject = owner_of(scene, heal.source).role->subject;
    }
    if (healed == 0) return;
    apply_recovery(scene, {heal.receiver, healed});
    if (!heal.past_life) add_hate_for_healing(scene, heal, healed);
}

void apply_evade_reset(Scene& scene, ActorHandle handle) {
    dispel_statuses(scene, handle);
    apply_recovery(scene, {handle, scene.actor(handle).stats().hp});
    scene.edit_cold_state(handle).first_hit_at = {};
    scene.edit_combat_lists(handle).credits.clear();
    for (const ActorHandle hater : scene.links(handle).haters) start_ignoring(scene, hater, handle);
    remove_from_hate_lists(scene, handle);
}

} // namespace npcsim
