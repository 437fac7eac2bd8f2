#include "ai/skills/support.hpp"

#include "rules/hate/sides.hpp"
#include "rules/summons/summons.hpp"

namespace npcsim {

bool would_help(Turn& turn, const Skill& skill, ActorHandle ally) {
    const Amount& below = skill.heal_below_percent;
    const bool wounded = turn.scene.actor(ally).has_hp_below(
        below.formula == nullptr ? below.constant : turn.context(&skill, ally)(below));
    if (skill.heal != nullptr) return wounded;
    if (skill.status == nullptr) return skill.summon == nullptr;
    if (skill.status->heals && !wounded) return false;
    const StatusInstance* instance = instance_in_the_way(turn.scene, ally, *skill.status, turn.self.id);
    // An ally that has the status already will need it again when it ends.
    if (instance != nullptr) turn.wake_at(instance->until);
    return instance == nullptr;
}

ActorHandle weakest_ally(Turn& turn, const Skill& skill, int radius) {
    const Scene& scene = turn.scene;
    turn.watch_around(radius);
    ActorHandle weakest = no_actor;
    each_ally(scene, turn.self, turn.self.cell, radius, [&](ActorHandle handle, const Actor& ally) {
        if ((weakest == no_actor || is_weaker(ally, scene.actor(weakest))) && would_help(turn, skill, handle))
            weakest = handle;
    });
    return weakest;
}

bool can_summon(Turn& turn, const Skill& skill) {
    turn.watch(Topic::minions(root_master(turn.scene, turn.handle)));
    return room_to_summon(turn.context(&skill, no_actor), *skill.summon) > 0;
}

ActorHandle support_target(Turn& turn, const Skill& skill) {
    if (skill.summon != nullptr && can_summon(turn, skill)) return turn.handle;
    if (skill.target == SkillTarget::ally)
        return weakest_ally(turn, skill, turn.role.range_of(skill) + turn.stats.size);
    const bool helps = skill.radius ? weakest_ally(turn, skill, turn.role.cells_of(skill.radius, skill)) != no_actor
                                    : would_help(turn, skill, turn.handle);
    return helps ? turn.handle : no_actor;
}

Real typical_heal(Turn& turn, const Skill& skill) {
    FormulaContext context = turn.context(&skill, turn.handle);
    context.uses_means = true;
    return skill.heal != nullptr ? context.unreported(*skill.heal->amount) : 0;
}

} // namespace npcsim
