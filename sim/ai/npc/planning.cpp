#include "ai/npc/planning.hpp"

#include "ai/skills/support.hpp"
#include "ai/targets.hpp"
#include "rules/combat/hits.hpp"

namespace npcsim {
namespace {

bool is_in_range(const Turn& turn, const Skill& skill, ActorHandle enemy) {
    return reaches(turn.self, turn.scene.actor(enemy),
                   turn.trace.setting(skill.key, "range", turn.role.range_of(skill)));
}

/// A status counts only on an enemy that does not have it yet, or that can take another stack.
std::int64_t damage_over_time(const FormulaContext& context, const Status* status) {
    if (status == nullptr || !status->damages ||
        instance_in_the_way(context.scene, context.target, *status, context.scene.actor(context.self).id) != nullptr)
        return 0;
    return scale(typical_damage(context, status->effects),
                 context.unreported(status->duration) / context.unreported(status->period), 1);
}

/// The skill's damage to all the enemies that it would catch, if they stay where they are for all of its pulses.
std::int64_t expected_damage(Turn& turn, const Skill& skill, ActorHandle enemy) {
    if (!skill.deals_hits && skill.area == nullptr) return 0;
    FormulaContext context = turn.context(&skill, enemy);
    context.uses_means = true;
    context.trace = {};
    const std::int64_t pulses = skill.channel ? context(skill.channel) / context(skill.pulse) : 1;
    std::int64_t total = 0;
    const auto add = [&](ActorHandle victim, const Actor&) {
        context.target = victim;
        total = saturating_add(total, scale(typical_damage(context, skill.effects), pulses, 1) +
                                          damage_over_time(context, skill.status));
        if (skill.area != nullptr)
            total = saturating_add(
                total, scale(typical_damage(context, skill.area->pulse), context(*skill.area->life) / 1000, 1));
    };
    const Actor& target = turn.scene.actor(enemy);
    const int spread = turn.role.cells_of(skill.spread(), skill);
    if (spread == 0) add(enemy, target);
    else
        each_enemy(turn.scene, turn.self, skill.target == SkillTarget::self ? turn.self.cell : target.cell, spread,
                   add);
    return turn.trace.number("expected damage", total);
}

const Skill* best_attack(Turn& turn, ActorHandle enemy) {
    const Request request{enemy, Request::Reach::on_foot, Request::Kinds::attacks};
    const Tactics& tactics = turn.optional_state().tactics;
    const auto* planned = turn.scene.content.named<Skill>(tactics.plan);
    // A plan holds while the NPC closes in. At the moment of attack it picks again, as a better skill may be ready.
    const bool holds = planned != nullptr && !turn.reached(tactics.planned_until) && examine(turn, {planned}, request);
    if (holds && !(is_in_range(turn, *planned, enemy) && turn.reached(turn.self.attack_ready))) return planned;

    const Choice best = select_best(turn, request, [&](const Choice& one) {
        const bool is_near = is_in_range(turn, *one.option.skill, enemy);
        return std::pair(is_near, expected_damage(turn, *one.option.skill, enemy));
    });
    if (!best) return nullptr;
    turn.profile("reselect_ms", turn.ai().reselect.ms);
    turn.edit_optional_state().tactics.plan = best.option.skill->name;
    turn.edit_optional_state().tactics.planned_until = turn.now + turn.ai().reselect.ticks;
    return best.option.skill;
}

} // namespace

Plan make_plan(Turn& turn, ActorHandle enemy) {
    Plan plan;
    if (turn.profile("skill", turn.ai().skill) == SkillChoice::best) {
        plan.attack = best_attack(turn, enemy);
        // The largest heal comes before all other support skills.
        plan.support = select_best(turn, {enemy, Request::Reach::on_foot, Request::Kinds::support},
                                   [&](const Choice& one) { return typical_heal(turn, *one.option.skill); });
    } else if (const Choice choice = select_random(turn, {enemy, Request::Reach::on_foot});
               choice && choice.option.skill->is_support) {
        plan.support = choice;
    } else if (choice) {
        plan.attack = choice.option.skill;
    }
    if (plan.attack == nullptr) plan.attack = turn.loadout().basic_attack;
    plan.reach = turn.role.range_of(*plan.attack) + turn.stats.size + turn.scene.actor(enemy).stats().size;
    return plan;
}

} // namespace npcsim
