#include "ai/attacking.hpp"

#include "ai/targets.hpp"
#include "rules/blows.hpp"
#include "rules/skills.hpp"
#include "rules/summons.hpp"

namespace npcsim {

bool skill_is_ready(Turn& turn, const Skill& skill) {
    const Cooldown* cooldown = turn.lists().cooldowns.find(skill.name);
    return cooldown == nullptr || turn.reached(cooldown->ready);
}

Slot beneficiary(const Turn& turn, const Skill& skill) {
    if (skill.summon.npc && room_to_summon(turn.scene, turn.slot, skill) > 0) return turn.slot;
    if (skill.target == SkillTarget::ally)
        return weakest_ally(turn.scene, turn.slot, skill, turn.role.range_of(skill) + turn.stats.size);
    const bool helps = skill.radius > 0 ? weakest_ally(turn.scene, turn.slot, skill, skill.radius) != no_slot
                                        : would_help(turn.scene, skill, turn.slot);
    return helps ? turn.slot : no_slot;
}

bool has_use(const Turn& turn, const Skill& skill, Slot victim) {
    if (skill.is_aid()) return beneficiary(turn, skill) != no_slot;
    if (turn.stats.attack_max == 0) return false;
    if (skill.taunt && victim != no_slot && turn.scene.lists(victim).links.shown_target == turn.self.id) return false;
    return !skill.summon.npc || room_to_summon(turn.scene, turn.slot, skill) > 0;
}

const Skill* random_skill(Turn& turn, Slot victim) {
    return pick_skill(turn, [&](const Skill* skill) {
        const int range = turn.trace.setting(skill->key, "range", turn.role.range_of(*skill));
        const bool is_near =
            victim == no_slot || skill->is_aid() || reaches(turn.self, turn.scene.actor(victim), range);
        return is_near && skill_is_ready(turn, *skill) && has_use(turn, *skill, victim);
    });
}

void begin_attack(Turn& turn, const Skill& skill) {
    turn.self.attack_ready = turn.after(turn.pace(turn.own("attack_ms", turn.stats.attack)));
    ++turn.edit_details().attacks;
    if (turn.trace.setting(skill.key, "cooldown_ms", skill.cooldown.ms) > 0) {
        turn.scene.edit_lists(turn.slot).cooldowns.at(skill.name).ready = turn.now + skill.cooldown.ticks;
    }
}

void launch(Turn& turn, const Skill& skill, Cell cell, Slot target) {
    const bool on_itself = skill.target == SkillTarget::self;
    const Cast cast{turn.slot, &skill, on_itself ? turn.self.cell : cell, on_itself ? turn.slot : target, turn.now};
    if (skill.is_aid()) ++turn.edit_extras().routine.aids;
    if (turn.trace.setting(skill.key, "warmup_ms", skill.warmup.ms) > 0) turn.scene.intents.warmups.push_back(cast);
    else release(turn.scene, cast);
}

void use_skill(Turn& turn, const Skill& skill, Cell cell, Slot target) {
    if (cell != turn.self.cell) turn.self.facing = direction_to(turn.self.cell, cell);
    begin_attack(turn, skill);
    if (!skill.simple) launch(turn, skill, cell, target);
    else if (skill.radius > 0 || target == no_slot) blast(turn.scene, turn.slot, cell, skill);
    else strike(turn.scene, turn.slot, target, skill);
}

void use_on(Turn& turn, const Skill& skill, Slot victim) {
    const Slot target = skill.is_aid() ? beneficiary(turn, skill) : victim;
    use_skill(turn, skill, turn.scene.actor(target).cell, target);
}

void attack(Turn& turn, Slot victim) {
    if (!attack_is_ready(turn)) return;
    if (const Skill* skill = random_skill(turn, victim)) use_on(turn, *skill, victim);
    else if (turn.stats.attack_max > 0) use_on(turn, turn.scene.content.plain_blow, victim);
}

} // namespace npcsim
