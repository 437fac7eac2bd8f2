#include "rules/skills.hpp"

#include "rules/blows.hpp"
#include "world/sides.hpp"
#include "world/statuses.hpp"

namespace npcsim {
namespace {

void release_aid(Scene& scene, const Cast& cast) {
    const Skill& skill = *cast.skill;
    if (skill.heal == 0 && skill.status == nullptr) return;
    const Actor& user = scene.actor(cast.user);
    std::vector<Slot> receivers;
    if (skill.radius > 0)
        each_ally(scene, user, cast.cell, skill.radius, [&](Slot slot, const Actor&) { receivers.push_back(slot); });
    else if (cast.target != no_slot) receivers.push_back(cast.target);
    sort_by_id(scene, receivers);
    const int hp = scene.trace(user).setting(skill.key, "heal", skill.heal);
    for (const Slot receiver : receivers)
        scene.intents.aids.push_back({cast.user, receiver, skill.name, hp, skill.status});
}

/// Returns whether it hits anybody.
bool release_blows(Scene& scene, const Cast& cast) {
    const Skill& skill = *cast.skill;
    if (skill.radius > 0 || skill.target != SkillTarget::enemy || cast.target == no_slot)
        return blast(scene, cast.user, cast.cell, skill);
    const Actor& user = scene.actor(cast.user);
    const Actor& victim = scene.actor(cast.target);
    const bool both_players = user.role->is_player() && victim.role->is_player();
    if (!is_valid_enemy(user, victim) || !is_hostile(user, victim) || both_players) return false;
    strike(scene, cast.user, cast.target, skill);
    return scene.intents.blows.back().damage > 0;
}

} // namespace

void release(Scene& scene, Cast cast) {
    const Skill& skill = *cast.skill;
    const Actor& user = scene.actor(cast.user);
    if (skill.summon.npc || skill.area.life) scene.intents.conjurings.push_back(cast);
    if (skill.is_aid()) return release_aid(scene, cast);
    const bool hits = skill.strikes() && user.stats().attack_max > 0 && release_blows(scene, cast);
    if (user.role->shells)
        scene.emit(user, {.kind = EventKind::shell, .cell = cast.cell, .name = skill.name, .flag = hits});
}

void land_warmup(Scene& scene, const Cast& cast) {
    const ActorId target = cast.target != no_slot ? scene.actor(cast.target).id : ActorId::none;
    scene.edit_extras(cast.user).warmup = {cast.skill->name, target, cast.cell, scene.now,
                                           scene.now + cast.skill->warmup.ticks};
    scene.add_hazard(cast.user);
    scene.wake(cast.user);
    scene.emit(scene.actor(cast.user),
               {.kind = EventKind::warmup, .other = target, .cell = cast.cell, .name = cast.skill->name});
}

bool would_help(const Scene& scene, const Skill& skill, Slot ally) {
    const bool wounded = scene.actor(ally).has_hp_below(skill.heal_below_percent);
    if (skill.heal > 0) return wounded;
    return skill.status != nullptr && would_take(scene, ally, *skill.status) &&
           (wounded || skill.status->effect != Effect::heal);
}

Slot weakest_ally(const Scene& scene, Slot user, const Skill& skill, int radius) {
    Slot weakest = no_slot;
    const auto is_weaker = [](const Actor& a, const Actor& b) {
        return std::pair(std::int64_t{a.hp} * b.stats().hp, a.id) < std::pair(std::int64_t{b.hp} * a.stats().hp, b.id);
    };
    each_ally(scene, scene.actor(user), scene.actor(user).cell, radius, [&](Slot slot, const Actor& ally) {
        if ((weakest == no_slot || is_weaker(ally, scene.actor(weakest))) && would_help(scene, skill, slot))
            weakest = slot;
    });
    return weakest;
}

} // namespace npcsim
