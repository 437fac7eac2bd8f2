#include "rules/hate/threat.hpp"

#include "rules/hate/hate.hpp"

namespace npcsim {
namespace {

std::int64_t hate_for(const Impact& hit, std::int64_t damage, const Actor& attacker, Trace trace) {
    if (damage == 0) return 1;
    const Job* job = attacker.role->job;
    const std::int64_t job_percent = job != nullptr ? trace.setting(job->key, "hate_percent", job->hate_percent) : 100;
    const std::int64_t skill_percent =
        trace.setting(hit.skill->key, "hate_percent", std::clamp<std::int64_t>(hit.detail, 0, factor_range.max));
    return scale(damage, job_percent * skill_percent, std::int64_t{100} * 100);
}

bool heeds_only_damage(const Scene& scene, const Actor& actor) {
    const Profile* ai = actor.role->ai;
    return ai != nullptr && scene.trace(actor).setting(ai->key, "provoked_by", ai->provoked_by) == ProvokedBy::damage;
}

} // namespace

void add_hate_for_damage(Scene& scene, const Impact& hit, std::int64_t damage) {
    const Actor& npc = scene.actor(hit.receiver);
    const Actor& attacker = scene.actor(hit.source);
    if (!takes_hate(npc) || hit.past_life || (damage == 0 && heeds_only_damage(scene, npc))) return;
    const std::int64_t hate = hate_for(hit, damage, attacker, scene.trace(npc));
    // A direct hit earns its hate even if this tick's hits have left either party without hit points.
    if (hit.delivery == Delivery::direct && attacker.is_in_play() && is_hostile(npc, attacker) &&
        !attacker.role->noncombatant)
        add_hate(scene, hit.receiver, hit.source, hate);
    else try_add_hate(scene, hit.receiver, hit.source, hate);
    stop_ignoring(scene, hit.receiver, hit.source);
}

void add_hate_for_healing(Scene& scene, const Impact& heal, std::int64_t healed) {
    const SmallVector<ActorHandle>& haters = scene.combat_lists(heal.receiver).links.haters;
    const std::int64_t npcs = std::count_if(haters.begin(), haters.end(),
                                            [&](ActorHandle handle) { return !scene.actor(handle).role->is_player(); });
    for (const ActorHandle hater : haters)
        try_add_hate(scene, hater, heal.source, healed / 2 / std::max<std::int64_t>(npcs, 1));
}

void provoke(Scene& scene, const Impact& impact) {
    if (impact.skill->is_support || impact.delivery != Delivery::direct || impact.past_life) return;
    if (!impact.effect->is(EffectAction::taunt) && heeds_only_damage(scene, scene.actor(impact.receiver))) return;
    if (scene.combat_lists(impact.receiver).hate.find(scene.actor(impact.source).id) == nullptr)
        try_add_hate(scene, impact.receiver, impact.source, 1);
}

void apply_taunt(Scene& scene, const Impact& impact) {
    const ActorId taunter = scene.actor(impact.source).id;
    const HateEntry* own = scene.combat_lists(impact.receiver).hate.find(taunter);
    if (own == nullptr || impact.past_life || scene.actor(impact.receiver).role->is_player()) return;
    std::int64_t behind = 0;
    for (const HateEntry& entry : scene.combat_lists(impact.receiver).hate) {
        if (&entry != own) behind = std::max(behind, entry.hate + 1 - own->hate);
    }
    add_hate(scene, impact.receiver, impact.source, behind);
    scene.wake(impact.receiver);
    if (impact.amount <= 0) return;
    Tactics& tactics = scene.edit_optional_state(impact.receiver).tactics;
    tactics.taunter = taunter;
    tactics.taunted_until = scene.now + scene.content.ticks(Millis{impact.amount});
}

void apply_hate(Scene& scene, const Impact& impact) {
    if (impact.past_life) return;
    if (is_hostile(scene.actor(impact.receiver), scene.actor(impact.source)))
        return change_hate(scene, impact.receiver, impact.source, impact.amount);
    for (const ActorHandle hater : scene.combat_lists(impact.receiver).links.haters)
        change_hate(scene, hater, impact.receiver, impact.amount);
}

void change_hate(Scene& scene, ActorHandle hater, ActorHandle enemy, std::int64_t amount) {
    const HateEntry* entry = scene.combat_lists(hater).hate.find(scene.actor(enemy).id);
    if (entry != nullptr || amount >= 0)
        try_add_hate(scene, hater, enemy, entry != nullptr ? std::max(amount, -entry->hate) : amount);
}

} // namespace npcsim
