#include "ai/npc/planning.hpp"

#include "ai/attacking.hpp"
#include "ai/targets.hpp"
#include "rules/combat/hits.hpp"

namespace npcsim {
namespace {

bool is_in_range(const Turn& turn, const Skill& skill, ActorHandle enemy) {
    return reaches(turn.self, turn.scene.actor(enemy),
                   turn.trace.setting(skill.key, "range", turn.role.range_of(skill)));
}

/// Whether the skill is ready and useful, and the NPC can get into range for it.
bool is_usable(Turn& turn, const Skill& skill, ActorHandle enemy) {
    if (!skill_is_ready(turn, skill) || !is_useful(turn, skill, enemy)) return false;
    return skill.is_support() || is_in_range(turn, skill, enemy) ||
           can_reach(turn.scene, turn.self, turn.scene.actor(enemy).cell);
}

/// The skill's damage to all the enemies that it would catch, if they stay where they are for all of its pulses.
/// A status counts only on an enemy that does not have it yet, or that can take another stack.
std::int64_t expected_damage(const Turn& turn, const Skill& skill, ActorHandle enemy) {
    if (!skill.deals_hits() && !skill.area.life) return 0;
    const Status* status = skill.status;
    const bool hurts_over_time = status != nullptr && status->effect == Effect::damage;
    const std::int64_t pulses = skill.area.life ? skill.area.life.ms / 1000 : 1;
    std::int64_t total = 0;
    const auto add = [&](ActorHandle victim, const Actor&) {
        const std::int64_t over_time = hurts_over_time && would_add_status(turn.scene, victim, *status)
                                           ? scale(status->amount, status->duration.ms / 1000, 1)
                                           : 0;
        total =
            saturating_add(total, scale(typical_damage(turn.scene, turn.handle, victim, skill), pulses, 1) + over_time);
    };
    const Actor& target = turn.scene.actor(enemy);
    if (skill.spread() == 0) add(enemy, target);
    else
        each_enemy(turn.scene, turn.self, skill.target == SkillTarget::self ? turn.self.cell : target.cell,
                   skill.spread(), add);
    return turn.trace.number("expected damage", total);
}

const Skill* best_attack(Turn& turn, ActorHandle enemy) {
    const Tactics& tactics = turn.optional_state().tactics;
    const auto* best = turn.scene.content.named<Skill>(tactics.plan);
    // A plan holds while the NPC closes in. At the moment of attack it picks again, as a better skill may be ready.
    const bool holds = best != nullptr && !turn.reached(tactics.planned_until) && is_usable(turn, *best, enemy);
    if (holds && !(is_in_range(turn, *best, enemy) && turn.reached(turn.self.attack_ready))) return best;

    best = nullptr;
    std::pair<bool, std::int64_t> best_worth;
    for (const Skill* skill : turn.role.skills) {
        if (skill->is_support() || !is_usable(turn, *skill, enemy)) continue;
        const bool is_near = is_in_range(turn, *skill, enemy);
        const std::pair worth(is_near, expected_damage(turn, *skill, enemy));
        if (best != nullptr && worth <= best_worth) continue;
        best = skill;
        best_worth = worth;
    }
    if (best == nullptr) return nullptr;
    turn.profile("reselect_ms", turn.ai().reselect.ms);
    turn.edit_optional_state().tactics.plan = best->name;
    turn.edit_optional_state().tactics.planned_until = turn.now + turn.ai().reselect.ticks;
    return best;
}

/// The support skill to use now, or null. A heal comes before all other support skills.
const Skill* best_support(Turn& turn, ActorHandle enemy) {
    const Skill* best = nullptr;
    for (const Skill* skill : turn.role.skills) {
        if (skill->is_support() && (best == nullptr || skill->heal > best->heal) && is_usable(turn, *skill, enemy))
            best = skill;
    }
    return best;
}

} // namespace

Plan make_plan(Turn& turn, ActorHandle enemy) {
    Plan plan;
    if (turn.profile("skill", turn.ai().skill) == SkillChoice::best) {
        plan = {best_attack(turn, enemy), best_support(turn, enemy)};
    } else if (const Skill* skill = pick_skill(turn, [&](const Skill* one) { return is_usable(turn, *one, enemy); })) {
        (skill->is_support() ? plan.support : plan.attack) = skill;
    }
    if (plan.attack == nullptr) plan.attack = &turn.scene.content.basic_attack;
    plan.reach = turn.role.range_of(*plan.attack) + turn.stats.size + turn.scene.actor(enemy).stats().size;
    return plan;
}

} // namespace npcsim
