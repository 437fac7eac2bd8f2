#include "ai/attacking.hpp"

#include "rules/combat.hpp"

#include <algorithm>

namespace npcsim {

bool skill_is_ready(Turn& turn, const Skill& skill) {
    const Cooldown* cooldown = turn.lists().cooldowns.find(skill.name);
    return cooldown == nullptr || turn.reached(cooldown->ready);
}

const Skill* random_skill(Turn& turn, Cell cell) {
    const std::vector<const Skill*>& skills = turn.role.skills;
    const auto usable = [&](const Skill* skill) {
        const int range = turn.trace.setting(skill->key, "range", turn.role.range_of(*skill));
        return within(turn.self.cell, cell, range) && skill_is_ready(turn, *skill);
    };
    const std::int64_t choices = std::count_if(skills.begin(), skills.end(), usable);
    if (choices == 0) return nullptr;
    Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::skill, turn.details().attack_number());
    std::int64_t die = turn.trace.die("skill", rolls.below(choices));
    return *std::find_if(skills.begin(), skills.end(), [&](const Skill* skill) { return usable(skill) && die-- == 0; });
}

void begin_attack(Turn& turn, const Skill& skill) {
    turn.self.attack_ready = turn.after(turn.own("attack_ms", turn.stats.attack).ticks);
    ++turn.edit_details().attacks;
    if (turn.trace.setting(skill.key, "cooldown_ms", skill.cooldown.ms) > 0) {
        turn.scene.edit_lists(turn.slot).cooldowns.at(skill.name).ready = turn.now + skill.cooldown.ticks;
    }
}

void use_skill(Turn& turn, const Skill& skill, Cell cell, Slot victim) {
    if (cell != turn.self.cell) turn.self.facing = direction_to(turn.self.cell, cell);
    begin_attack(turn, skill);
    if (skill.radius > 0 || victim == no_slot) blast(turn.scene, turn.slot, cell, skill);
    else strike(turn.scene, turn.slot, victim, skill);
}

void attack(Turn& turn, Slot victim) {
    if (!attack_is_ready(turn)) return;
    const Cell cell = turn.scene.actor(victim).cell;
    const Skill* skill = random_skill(turn, cell);
    use_skill(turn, skill != nullptr ? *skill : turn.scene.content.plain_blow, cell, victim);
}

} // namespace npcsim
