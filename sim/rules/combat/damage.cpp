#include "rules/combat/damage.hpp"

#include "rules/death/life.hpp"
#include "rules/hate/sides.hpp"
#include "rules/statuses/statuses.hpp"
#include "world/prefetch.hpp"

#include <algorithm>
#include <span>

namespace npcsim {
namespace {

std::int64_t hate_for(const Hit& hit, const Actor& attacker, Trace trace) {
    if (hit.damage == 0) return 1;
    const Job* job = attacker.role->job;
    const std::int64_t job_percent = job != nullptr ? trace.setting(job->key, "hate_percent", job->hate_percent) : 100;
    const std::int64_t skill_percent = trace.setting(hit.skill->key, "hate_percent", hit.skill->hate_percent);
    return scale(hit.damage, job_percent * skill_percent, std::int64_t{100} * 100);
}

void add_hate_and_credit(Scene& scene, const Hit& hit) {
    const Actor& npc = scene.actor(hit.victim);
    if (!scene.cold_state(hit.victim).first_hit_at) scene.edit_cold_state(hit.victim).first_hit_at = scene.now;
    if (takes_hate(npc) && !hit.past_life) {
        const std::int64_t hate = hate_for(hit, scene.actor(hit.attacker), scene.trace(npc));
        if (hit.delivery == Delivery::direct) add_hate(scene, hit.victim, hit.attacker, hate);
        else try_add_hate(scene, hit.victim, hit.attacker, hate);
        stop_ignoring(scene, hit.victim, hit.attacker);
    }
    if (hit.damage == 0) return;
    Credit& credit = scene.edit_combat_lists(hit.victim).credits.at(owner_of(scene, hit.attacker).id);
    credit.damage = saturating_add(credit.damage, hit.damage);
}

void taunt(Scene& scene, const Hit& hit) {
    const ActorId taunter = scene.actor(hit.attacker).id;
    const HateEntry* own = scene.combat_lists(hit.victim).hate.find(taunter);
    if (own == nullptr || scene.actor(hit.victim).role->is_player()) return;
    std::int64_t behind = 0;
    for (const HateEntry& entry : scene.combat_lists(hit.victim).hate) {
        if (&entry != own) behind = std::max(behind, entry.hate + 1 - own->hate);
    }
    add_hate(scene, hit.victim, hit.attacker, behind);
    if (!hit.skill->taunt_time) return;
    Tactics& tactics = scene.edit_optional_state(hit.victim).tactics;
    tactics.taunter = taunter;
    tactics.taunted_until = scene.now + hit.skill->taunt_time.ticks;
}

/// Applies a hit's taunt and status.
void apply_hit_effects(Scene& scene, const Hit& hit) {
    const Skill& skill = *hit.skill;
    if (skill.taunt && !hit.past_life) taunt(scene, hit);
    if (skill.status == nullptr || !scene.actor(hit.victim).alive()) return;
    const bool scales_hate = skill.status->effect == Effect::damage && skill.hate_percent != 100;
    apply_status(scene, hit.victim, *skill.status,
                 {scene.actor(hit.attacker).id, scales_hate ? skill.name : Name::none, hit.past_life});
}

void share_healing_hate(Scene& scene, const SupportCast& support, std::int64_t healed) {
    const SmallVector<ActorHandle> haters = scene.combat_lists(support.receiver).links.haters;
    const std::int64_t npcs = std::count_if(haters.begin(), haters.end(),
                                            [&](ActorHandle handle) { return !scene.actor(handle).role->is_player(); });
    for (const ActorHandle hater : haters)
        try_add_hate(scene, hater, support.caster, healed / 2 / std::max<std::int64_t>(npcs, 1));
}

void inflict_damage(Scene& scene, ActorHandle handle, std::int64_t damage) {
    Actor& victim = scene.edit_self(handle);
    if (damage > victim.hp) {
        std::int64_t& overkill = scene.edit_cold_state(handle).overkill;
        overkill = saturating_add(overkill, damage - victim.hp);
    }
    victim.hp = static_cast<std::int32_t>(std::max<std::int64_t>(victim.hp - damage, 0));
    if (!victim.regen_due &&
        scene.trace(victim).setting(victim.role->definition->key, "regen", victim.stats().regen) > 0) {
        victim.regen_due = scene.now + scene.content.rules.regen.ticks;
    }
}

bool respawns_this_tick(const Scene& scene, const Actor& actor) {
    return (actor.state == State::dead || actor.state == State::wait_relive) && actor.due <= scene.now;
}

void apply_hit(Scene& scene, const Hit& hit) {
    const Actor& attacker = scene.actor(hit.attacker);
    const Actor& victim = scene.edit(hit.victim);
    scene.emit(attacker, {.kind = EventKind::attack,
                          .other = victim.id,
                          .name = hit.name,
                          .amount = hit.damage,
                          .flag = hit.damage > 0,
                          .other_subject = victim.role->subject,
                          .gun_subject = attacker.role->shells ? attacker.role->subject : Event::no_subject});
    scene.events.back().subject = subject_for_harm(scene, hit.attacker, victim);
    if (!victim.role->is_player()) add_hate_and_credit(scene, hit);
    if (hit.damage == 0) return;
    inflict_damage(scene, hit.victim, hit.damage);
    if (hit.delivery != Delivery::over_time) apply_hit_effects(scene, hit);
    // Notices and script calls are delivered after this tick's respawns.
    const bool past_life = hit.past_life || respawns_this_tick(scene, attacker);
    scene.notices.push_back({Notice::Kind::hurt, hit.victim, past_life ? no_actor : hit.attacker});
    scene.queue_script_call(
        {Hook::hurt, hit.victim, attacker.id, ActorId::none, hit.name, hit.delivery, hit.damage, past_life});
    const NpcType* type = attacker.role->npc;
    if (type != nullptr && type->give_up && attacker.target == victim.id && !hit.past_life) {
        scene.edit_cold_state(hit.attacker).give_up_at =
            scene.optional_state(hit.attacker).tactics.effort_time(scene.now) + type->give_up.ticks;
    }
}

/// The attacker that dealt the most damage in `hits`, which have one victim and are sorted by attacker. A die settles a
/// tie.
ActorHandle find_killer(const Scene& scene, std::span<const Hit> hits) {
    Rolls rolls = scene.dice.rolls(scene.actor(hits.front().victim).id, Purpose::killer, scene.now.n);
    ActorHandle killer = no_actor;
    std::int64_t most = -1;
    std::int64_t tied = 0;
    for (std::size_t i = 0; i < hits.size();) {
        const ActorHandle attacker = hits[i].attacker;
        std::int64_t dealt = 0;
        for (; i < hits.size() && hits[i].attacker == attacker; ++i) dealt = saturating_add(dealt, hits[i].damage);
        if (dealt < most) continue;
        tied = dealt == most ? tied + 1 : 1;
        most = dealt;
        // Each further tied attacker takes over with chance 1/tied, which makes all of them equally likely.
        if (rolls.below(tied) == 0) killer = attacker;
    }
    return killer;
}

} // namespace

void apply_recovery(Scene& scene, const Recovery& recovery) {
    Actor& actor = scene.edit(recovery.handle);
    actor.hp =
        static_cast<std::int32_t>(std::min<std::int64_t>(std::int64_t{actor.hp} + recovery.hp, actor.stats().hp));
    if (actor.hp < actor.stats().hp) return;
    actor.regen_due = {};
    forget_old_fight(scene, recovery.handle);
    const Rules& rules = scene.content.rules;
    if (!scene.combat_lists(recovery.handle).credits.empty() &&
        scene.trace(actor).setting(rules.key, "reset_credit_at_full_hp", rules.reset_credit_at_full_hp))
        scene.edit_combat_lists(recovery.handle).credits.clear();
}

void apply_support_cast(Scene& scene, const SupportCast& support) {
    const Actor& receiver = scene.actor(support.receiver);
    if (!receiver.present() || receiver.role->noncombatant) return;
    if (support.status != nullptr)
        apply_status(scene, support.receiver, *support.status, {scene.actor(support.caster).id});
    const auto healed =
        static_cast<std::int32_t>(std::min<std::int64_t>(support.hp, receiver.stats().hp - receiver.hp));
    if (healed <= 0) return;
    apply_recovery(scene, {support.receiver, healed});
    scene.emit(scene.actor(support.caster),
               {.kind = EventKind::heal, .other = receiver.id, .name = support.name, .amount = healed});
    scene.events.back().subject = owner_of(scene, support.caster).role->subject;
    if (!support.past_life) share_healing_hate(scene, support, healed);
}

void apply_evade_reset(Scene& scene, ActorHandle handle) {
    apply_recovery(scene, {handle, scene.actor(handle).stats().hp});
    scene.edit_cold_state(handle).first_hit_at = {};
    scene.edit_combat_lists(handle).credits.clear();
    dispel_statuses(scene, handle);
    for (const ActorHandle hater : scene.links(handle).haters) start_ignoring(scene, hater, handle);
    remove_from_hate_lists(scene, handle);
}

void apply_hits(Scene& scene) {
    std::vector<Hit>& hits = scene.intents.hits;
    each_with_lookahead<Hit>(scene, hits, std::mem_fn(&Hit::victim), [&](const Hit& hit) { apply_hit(scene, hit); });

    std::erase_if(hits, [&](const Hit& hit) { return scene.actor(hit.victim).alive(); });
    const auto ids = [&](const Hit& hit) {
        return std::pair(scene.actor(hit.victim).id, scene.actor(hit.attacker).id);
    };
    std::sort(hits.begin(), hits.end(), [&](const Hit& a, const Hit& b) { return ids(a) < ids(b); });
    for (auto first = hits.begin(); first != hits.end();) {
        const auto end = std::find_if(first, hits.end(), [&](const Hit& hit) { return hit.victim != first->victim; });
        die(scene, first->victim, find_killer(scene, {first, end}));
        first = end;
    }
    hits.clear();
}

} // namespace npcsim
