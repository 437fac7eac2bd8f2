#include "ai/attacking.hpp"

#include "ai/support.hpp"
#include "ai/targets.hpp"
#include "rules/skills/skills.hpp"

namespace npcsim {

bool skill_is_ready(Turn& turn, const Skill& skill) {
    const Cooldown* cooldown = turn.combat_lists().cooldowns.find(skill.name);
    return cooldown == nullptr || turn.reached(cooldown->ready);
}

bool is_useful(Turn& turn, const Skill& skill, ActorHandle victim) {
    if (skill.is_support()) return support_target(turn, skill) != no_actor;
    if (turn.stats.attack_max == 0) return false;
    if (skill.taunt && victim != no_actor) {
        turn.watch(turn.scene.actor(victim).id);
        if (turn.scene.combat_lists(victim).links.shown_target == turn.self.id) return false;
    }
    return !skill.summon.npc || can_summon(turn, skill);
}

const Skill* random_skill(Turn& turn, ActorHandle victim) {
    return pick_skill(turn, [&](const Skill* skill) {
        const int range = turn.trace.setting(skill->key, "range", turn.role.range_of(*skill));
        const bool is_near =
            victim == no_actor || skill->is_support() || reaches(turn.self, turn.scene.actor(victim), range);
        return is_near && skill_is_ready(turn, *skill) && is_useful(turn, *skill, victim);
    });
}

void begin_attack(Turn& turn, const Skill& skill) {
    turn.self.attack_ready =
        turn.after(turn.pace(turn.own("attack_ms", turn.stats.attack), "ms to the next attack with statuses"));
    ++turn.edit_cold_state().attacks;
    if (turn.trace.setting(skill.key, "cooldown_ms", skill.cooldown.ms) > 0) {
        turn.scene.edit_combat_lists(turn.handle).cooldowns.at(skill.name).ready = turn.now + skill.cooldown.ticks;
    }
}

void launch(Turn& turn, const Skill& skill, Cell cell, ActorHandle target, bool ordered) {
    const bool on_itself = skill.target == SkillTarget::self;
    const SkillCast cast{turn.handle, &skill, on_itself ? turn.self.cell : cell, on_itself ? turn.handle : target,
                         turn.now,    ordered};
    if (skill.is_support()) ++turn.edit_optional_state().ai_memory.support_casts;
    if (turn.trace.setting(skill.key, "warmup_ms", skill.warmup.ms) > 0) turn.scene.intents.warmups.push_back(cast);
    else release(turn.scene, cast);
}

void use_skill(Turn& turn, const Skill& skill, Cell cell, ActorHandle target) {
    if (cell != turn.self.cell) turn.self.facing = direction_to(turn.self.cell, cell);
    begin_attack(turn, skill);
    launch(turn, skill, cell, target);
}

void use_on(Turn& turn, const Skill& skill, ActorHandle victim) {
    const ActorHandle target = skill.is_support() ? support_target(turn, skill) : victim;
    use_skill(turn, skill, turn.scene.actor(target).cell, target);
}

void attack(Turn& turn, ActorHandle victim) {
    if (!attack_is_ready(turn)) return;
    if (const Skill* skill = random_skill(turn, victim)) use_on(turn, *skill, victim);
    else if (turn.stats.attack_max > 0) use_on(turn, turn.scene.content.basic_attack, victim);
}

} // namespace npcsim
