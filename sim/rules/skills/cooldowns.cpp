#include "rules/skills/cooldowns.hpp"

#include "rules/timers.hpp"

namespace npcsim {

Tick end_of_cooldown(const Scene& scene, ActorHandle handle, Name skill) {
    if (const Cooldown* cooldown = scene.combat_lists(handle).cooldowns.find(skill);
        cooldown != nullptr && cooldown->ready)
        return cooldown->ready;
    const Charges* charges = scene.optional_state(handle).charges.find(skill);
    return charges != nullptr && charges->left == 0 ? charges->next : Tick{};
}

Tick end_of_cooldown(const FormulaContext& context) {
    const Skill& skill = *context.skill;
    if (!skill.has_own_cooldown) return end_of_cooldown(context.scene, context.self, skill.name);
    const Cooldown* cooldown = context.scene.combat_lists(context.self).cooldowns.find(skill.name);
    return cooldown != nullptr && cooldown->began ? cooldown->began + context.period(skill.cooldown).ticks : Tick{};
}

void start_cooldown(const FormulaContext& context) {
    Scene& scene = context.scene;
    const Skill& skill = *context.skill;
    if (skill.keeps_start) scene.edit_combat_lists(context.self).cooldowns.at(skill.name).began = scene.now;
    const std::int32_t ms = context(skill.cooldown);
    if (ms == 0) return;
    if (skill.charges.constant == 1) {
        Cooldown& cooldown = scene.edit_combat_lists(context.self).cooldowns.at(skill.name);
        cooldown.ready = restart_timer(scene.content, scene.now, cooldown.ready, microseconds(ms), cooldown.remainder);
        return;
    }
    Charges& charges = scene.edit_optional_state(context.self).charges.at(skill.name);
    charges.cooldown_ms = ms;
    charges.max = context(skill.charges);
    if (!charges.next) {
        charges.left = charges.max;
        charges.next = restart_timer(scene.content, scene.now, {}, microseconds(ms), charges.remainder);
    }
    charges.left = std::clamp(charges.left - 1, 0, charges.max - 1);
}

Tick run_charges(Scene& scene, ActorHandle handle) {
    const auto is_due = [&](const Charges& one) { return one.next <= scene.now; };
    const KeyedList<Charges>& stores = scene.optional_state(handle).charges;
    if (std::any_of(stores.begin(), stores.end(), is_due)) {
        KeyedList<Charges>& edited = scene.edit_optional_state(handle).charges;
        edited.erase_if([&](const Charges& one) { return is_due(one) && one.left >= one.max - 1; });
        for (Charges& one : edited) {
            if (!is_due(one)) continue;
            ++one.left;
            one.next = restart_timer(scene.content, scene.now, one.next, microseconds(one.cooldown_ms), one.remainder);
        }
    }
    Tick next = never;
    for (const Charges& one : stores) next = std::min(next, one.next);
    return next;
}

void reset_cooldowns(Scene& scene, ActorHandle handle) {
    scene.edit_combat_lists(handle).cooldowns.clear();
    if (!scene.optional_state(handle).charges.empty()) scene.edit_optional_state(handle).charges.clear();
}

} // namespace npcsim
