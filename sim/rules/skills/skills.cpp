#include "rules/skills/skills.hpp"

#include "rules/combat/hits.hpp"
#include "rules/hate/sides.hpp"
#include "rules/statuses/statuses.hpp"

namespace npcsim {
namespace {

void release_support(Scene& scene, const SkillCast& cast) {
    const Skill& skill = *cast.skill;
    if (skill.heal == 0 && skill.status == nullptr) return;
    const Actor& user = scene.actor(cast.user);
    std::vector<ActorHandle> receivers;
    if (skill.radius > 0)
        each_ally(scene, user, cast.cell, skill.radius,
                  [&](ActorHandle handle, const Actor&) { receivers.push_back(handle); });
    else if (cast.target != no_actor) receivers.push_back(cast.target);
    sort_by_id(scene, receivers);
    const int hp = scene.trace(user).setting(skill.key, "heal", skill.heal);
    for (const ActorHandle receiver : receivers)
        scene.intents.support_casts.push_back({cast.user, receiver, skill.name, hp, skill.status});
}

/// Returns whether the skill hits anybody.
bool release_hits(Scene& scene, const SkillCast& cast) {
    const Skill& skill = *cast.skill;
    if (skill.radius > 0 || skill.target != SkillTarget::enemy || cast.target == no_actor)
        return hit_around(scene, cast.user, cast.cell, skill);
    const Actor& user = scene.actor(cast.user);
    const Actor& victim = scene.actor(cast.target);
    const bool both_players = user.role->is_player() && victim.role->is_player();
    if (!is_valid_enemy(user, victim) || !is_hostile(user, victim) || both_players) return false;
    hit_target(scene, cast.user, cast.target, skill);
    return scene.intents.hits.back().damage > 0;
}

} // namespace

void release(Scene& scene, SkillCast cast) {
    const Skill& skill = *cast.skill;
    const Actor& user = scene.actor(cast.user);
    if (skill.summon.npc || skill.area.life) scene.intents.summon_requests.push_back(cast);
    if (skill.is_support()) return release_support(scene, cast);
    const bool hits_anybody = skill.deals_hits() && user.stats().attack_max > 0 && release_hits(scene, cast);
    if (user.role->shells)
        scene.emit(user, {.kind = EventKind::shell, .cell = cast.cell, .name = skill.name, .flag = hits_anybody});
}

} // namespace npcsim
