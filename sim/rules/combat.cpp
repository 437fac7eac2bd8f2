#include "rules/combat.hpp"

#include "rules/life.hpp"
#include "world/lookahead.hpp"
#include "world/sides.hpp"
#include "world/statuses.hpp"

#include <algorithm>
#include <span>

namespace npcsim {
namespace {

std::int64_t hate_for(const Blow& blow, const Actor& attacker, Trace trace) {
    if (blow.damage == 0) return 1;
    const Job* job = attacker.role->job;
    const std::int64_t job_percent = job != nullptr ? trace.setting(job->key, "hate_percent", job->hate_percent) : 100;
    const std::int64_t skill_percent = trace.setting(blow.skill->key, "hate_percent", blow.skill->hate_percent);
    return scale(blow.damage, job_percent * skill_percent, std::int64_t{100} * 100);
}

void remember_blow(Scene& scene, const Blow& blow) {
    const Actor& npc = scene.actor(blow.victim);
    if (!scene.details(blow.victim).first_struck) scene.edit_details(blow.victim).first_struck = scene.now;
    if (takes_hate(npc)) {
        const std::int64_t hate = hate_for(blow, scene.actor(blow.attacker), scene.trace(npc));
        if (blow.delivery == Delivery::direct) add_hate(scene, blow.victim, blow.attacker, hate);
        else provoke(scene, blow.victim, blow.attacker, hate);
        stop_shunning(scene, blow.victim, blow.attacker);
    }
    if (blow.damage == 0) return;
    Credit& credit = scene.edit_lists(blow.victim).credits.at(earner(scene, blow.attacker).id);
    credit.damage = saturating_add(credit.damage, blow.damage);
}

void taunt(Scene& scene, const Blow& blow) {
    const ActorId taunter = scene.actor(blow.attacker).id;
    const HateEntry* own = scene.lists(blow.victim).hate.find(taunter);
    if (own == nullptr || scene.actor(blow.victim).role->is_player()) return;
    std::int64_t behind = 0;
    for (const HateEntry& entry : scene.lists(blow.victim).hate) {
        if (&entry != own) behind = std::max(behind, entry.hate + 1 - own->hate);
    }
    add_hate(scene, blow.victim, blow.attacker, behind);
    if (!blow.skill->taunt_time) return;
    Tactics& tactics = scene.edit_extras(blow.victim).tactics;
    tactics.taunter = taunter;
    tactics.taunted_until = scene.now + blow.skill->taunt_time.ticks;
}

/// What a hit does apart from its damage.
void afflict(Scene& scene, const Blow& blow) {
    if (blow.skill->taunt) taunt(scene, blow);
    if (blow.skill->status != nullptr && scene.actor(blow.victim).alive())
        inflict(scene, blow.victim, *blow.skill->status, blow.attacker);
}

void share_healing_hate(Scene& scene, const Aid& aid, std::int64_t healed) {
    const SmallVector<Slot> haters = scene.lists(aid.receiver).links.haters;
    const std::int64_t npcs =
        std::count_if(haters.begin(), haters.end(), [&](Slot slot) { return !scene.actor(slot).role->is_player(); });
    for (const Slot hater : haters) provoke(scene, hater, aid.giver, healed / 2 / std::max<std::int64_t>(npcs, 1));
}

void wound(Scene& scene, Slot slot, std::int64_t damage) {
    Actor& victim = scene.edit_self(slot);
    if (damage > victim.hp) {
        std::int64_t& overkill = scene.edit_details(slot).overkill;
        overkill = saturating_add(overkill, damage - victim.hp);
    }
    victim.hp = static_cast<std::int32_t>(std::max<std::int64_t>(victim.hp - damage, 0));
    if (!victim.regen_due &&
        scene.trace(victim).setting(victim.role->definition->key, "regen", victim.stats().regen) > 0) {
        victim.regen_due = scene.now + scene.content.rules.regen.ticks;
    }
}

void land(Scene& scene, const Blow& blow) {
    const Actor& attacker = scene.actor(blow.attacker);
    const Actor& victim = scene.edit(blow.victim);
    scene.emit(attacker, {.kind = EventKind::attack,
                          .other = victim.id,
                          .name = blow.name,
                          .amount = blow.damage,
                          .flag = blow.damage > 0,
                          .by_gun = attacker.role->shells,
                          .other_subject = victim.role->subject});
    scene.events.back().subject = earner(scene, blow.attacker).role->subject;
    if (!victim.role->is_player()) remember_blow(scene, blow);
    if (blow.damage == 0) return;
    wound(scene, blow.victim, blow.damage);
    if (!blow.skill->simple) afflict(scene, blow);
    scene.notices.push_back({Notice::Kind::hurt, blow.victim, blow.attacker});
    scene.cue({Hook::hurt, blow.victim, attacker.id, ActorId::none, blow.name, blow.delivery, blow.damage});
    if (attacker.role->npc != nullptr && attacker.role->npc->give_up && attacker.target == victim.id) {
        scene.edit_details(blow.attacker).give_up_at = scene.now + attacker.role->npc->give_up.ticks;
    }
}

/// Whoever dealt most in these blows, which are at one victim and sorted by attacker. A die settles a tie.
Slot find_killer(const Scene& scene, std::span<const Blow> blows) {
    Rolls rolls = scene.dice.rolls(scene.actor(blows.front().victim).id, Purpose::killer, scene.now.n);
    Slot killer = no_slot;
    std::int64_t most = -1;
    std::int64_t tied = 0;
    for (std::size_t i = 0; i < blows.size();) {
        const Slot attacker = blows[i].attacker;
        std::int64_t dealt = 0;
        for (; i < blows.size() && blows[i].attacker == attacker; ++i) dealt = saturating_add(dealt, blows[i].damage);
        if (dealt < most) continue;
        tied = dealt == most ? tied + 1 : 1;
        most = dealt;
        // Each new equal takes over with chance 1/tied, which leaves all of them equally likely.
        if (rolls.below(tied) == 0) killer = attacker;
    }
    return killer;
}

} // namespace

void land_recovery(Scene& scene, const Recovery& recovery) {
    Actor& actor = scene.edit(recovery.slot);
    actor.hp =
        static_cast<std::int32_t>(std::min<std::int64_t>(std::int64_t{actor.hp} + recovery.hp, actor.stats().hp));
    if (actor.hp < actor.stats().hp) return;
    actor.regen_due = {};
    forget_old_fight(scene, recovery.slot);
}

void land_aid(Scene& scene, const Aid& aid) {
    const Actor& receiver = scene.actor(aid.receiver);
    if (!receiver.present() || receiver.role->untouchable) return;
    if (aid.status != nullptr) inflict(scene, aid.receiver, *aid.status, aid.giver);
    const auto healed = static_cast<std::int32_t>(std::min<std::int64_t>(aid.hp, receiver.stats().hp - receiver.hp));
    if (healed <= 0) return;
    land_recovery(scene, {aid.receiver, healed});
    scene.emit(scene.actor(aid.giver),
               {.kind = EventKind::heal, .other = receiver.id, .name = aid.name, .amount = healed});
    share_healing_hate(scene, aid, healed);
}

void land_renewal(Scene& scene, Slot slot) {
    land_recovery(scene, {slot, scene.actor(slot).stats().hp});
    scene.edit_details(slot).first_struck = {};
    scene.edit_lists(slot).credits.clear();
    const std::int64_t old_speed = speed_at(scene, slot, scene.now);
    if (!scene.extras(slot).statuses.empty()) scene.edit_extras(slot).statuses.clear();
    retime(scene, slot, old_speed);
    for (const Slot hater : scene.links(slot).haters) shun(scene, hater, slot);
    shake_off_haters(scene, slot);
}

void land_blows(Scene& scene) {
    std::vector<Blow>& blows = scene.intents.blows;
    each_with_lookahead<Blow>(scene, blows, std::mem_fn(&Blow::victim), [&](const Blow& blow) { land(scene, blow); });

    std::erase_if(blows, [&](const Blow& blow) { return scene.actor(blow.victim).alive(); });
    const auto ids = [&](const Blow& blow) {
        return std::pair(scene.actor(blow.victim).id, scene.actor(blow.attacker).id);
    };
    std::sort(blows.begin(), blows.end(), [&](const Blow& a, const Blow& b) { return ids(a) < ids(b); });
    for (auto first = blows.begin(); first != blows.end();) {
        const auto end =
            std::find_if(first, blows.end(), [&](const Blow& blow) { return blow.victim != first->victim; });
        die(scene, first->victim, find_killer(scene, {first, end}));
        first = end;
    }
    blows.clear();
}

} // namespace npcsim
