#include "rules/combat.hpp"

#include "rules/enemies.hpp"
#include "rules/life.hpp"
#include "world/hate.hpp"

#include <algorithm>
#include <span>

namespace npcsim {
namespace {

/// The dice of one blow. `victim_key` tells the victims of one blast apart.
struct BlowDice {
    const Scene& scene;
    Slot attacker;
    std::uint32_t victim_key;

    [[nodiscard]] Rolls operator()(Purpose purpose) const {
        return scene.dice.rolls(scene.actor(attacker).id, purpose, scene.details(attacker).attack_number())
            .about(victim_key);
    }
};

bool roll_hit(const Actor& attacker, const Actor& victim, const BlowDice& dice, Trace trace) {
    const std::int64_t avoid = trace.setting(victim.role->definition->key, "avoid", victim.stats().avoid);
    if (avoid == 0) return true;
    const std::int64_t accuracy = trace.setting(attacker.role->definition->key, "accuracy", attacker.stats().accuracy);
    return trace.die("hit (below accuracy hits)", dice(Purpose::hit).below(accuracy + avoid)) < accuracy;
}

std::int64_t roll_damage(const Actor& attacker, const Actor& victim, const Skill& skill, const BlowDice& dice,
                         Trace trace) {
    const int low = trace.setting(attacker.role->definition->key, "attack_min", attacker.stats().attack_min);
    const int high = trace.setting(attacker.role->definition->key, "attack_max", attacker.stats().attack_max);
    const int power = trace.setting(skill.key, "power_percent", skill.power_percent);
    const std::int64_t roll = scale(trace.die("damage roll", dice(Purpose::damage).between(low, high)), power, 100);
    const std::int64_t defense = trace.setting(victim.role->definition->key, "defense", victim.stats().defense);

    const Rules& rules = dice.scene.content.rules;
    if (trace.setting(rules.key, "damage", rules.damage) == DamageRule::subtract)
        return std::max<std::int64_t>(roll - defense, 1);
    const std::int64_t k = trace.setting(rules.key, "defense_scale", rules.defense_scale);
    return std::max<std::int64_t>(scale(roll, k, k + defense), 1);
}

/// A blow is part of the story of both who are in it.
Trace trace_either(const Scene& scene, const Actor& attacker, const Actor& victim) {
    return scene.trace(attacker) ? scene.trace(attacker) : scene.trace(victim);
}

void roll_blow(const Scene& scene, Blow& blow, std::uint32_t victim_key) {
    const Actor& attacker = scene.actor(blow.attacker);
    const Actor& victim = scene.actor(blow.victim);
    const BlowDice dice{scene, blow.attacker, victim_key};
    const Trace trace = trace_either(scene, attacker, victim);
    if (roll_hit(attacker, victim, dice, trace)) blow.damage = roll_damage(attacker, victim, *blow.skill, dice, trace);
}

std::int64_t hate_for(const Blow& blow, const Actor& attacker, Trace trace) {
    if (blow.damage == 0) return 1;
    const Job* job = attacker.role->job;
    const std::int64_t job_percent = job != nullptr ? trace.setting(job->key, "hate_percent", job->hate_percent) : 100;
    const std::int64_t skill_percent = trace.setting(blow.skill->key, "hate_percent", blow.skill->hate_percent);
    return scale(blow.damage, job_percent * skill_percent, std::int64_t{100} * 100);
}

void remember_blow(Scene& scene, const Blow& blow) {
    const Actor& attacker = scene.actor(blow.attacker);
    const Actor& npc = scene.actor(blow.victim);
    if (!scene.details(blow.victim).first_struck) scene.edit_details(blow.victim).first_struck = scene.now;
    if (!npc.role->is(NpcKind::gun)) {
        add_hate(scene, blow.victim, blow.attacker, hate_for(blow, attacker, scene.trace(npc)));
        stop_shunning(scene, blow.victim, blow.attacker);
    }
    if (blow.damage == 0) return;
    Credit& credit = scene.edit_lists(blow.victim).credits.at(attacker.id);
    credit.damage = saturating_add(credit.damage, blow.damage);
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
                          .name = blow.skill->name,
                          .amount = blow.damage,
                          .flag = blow.damage > 0,
                          .other_subject = victim.role->subject});
    if (!victim.role->is_player()) remember_blow(scene, blow);
    if (blow.damage == 0) return;
    wound(scene, blow.victim, blow.damage);
    scene.notices.push_back({Notice::Kind::hurt, blow.victim, blow.attacker});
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

void strike(Scene& scene, Slot attacker, Slot victim, const Skill& skill) {
    scene.intents.blows.push_back({attacker, victim, &skill});
    roll_blow(scene, scene.intents.blows.back(), 0);
}

bool blast(Scene& scene, Slot attacker, Cell centre, const Skill& skill) {
    std::vector<Blow>& blows = scene.intents.blows;
    const auto first = static_cast<std::ptrdiff_t>(blows.size());
    const int radius = scene.trace(scene.actor(attacker)).setting(skill.key, "radius", skill.radius);
    each_valid_enemy(scene, scene.actor(attacker), centre, radius, [&](Slot victim, const Actor&) {
        blows.push_back({attacker, victim, &skill});
    });
    const std::span added(blows.begin() + first, blows.end());
    std::sort(added.begin(), added.end(),
              [&](const Blow& a, const Blow& b) { return scene.actor(a.victim).id < scene.actor(b.victim).id; });
    for (Blow& blow : added) roll_blow(scene, blow, number_of(scene.actor(blow.victim).id));
    return std::any_of(added.begin(), added.end(), [](const Blow& blow) { return blow.damage > 0; });
}

void land_recovery(Scene& scene, const Recovery& recovery) {
    Actor& actor = scene.edit(recovery.slot);
    actor.hp =
        static_cast<std::int32_t>(std::min<std::int64_t>(std::int64_t{actor.hp} + recovery.hp, actor.stats().hp));
    if (actor.hp < actor.stats().hp) return;
    actor.regen_due = {};
    forget_old_fight(scene, recovery.slot);
}

void land_blows(Scene& scene) {
    std::vector<Blow>& blows = scene.intents.blows;
    for (const Blow& blow : blows) land(scene, blow);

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
