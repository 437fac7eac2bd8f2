#include "ai/support.hpp"

#include "rules/hate/sides.hpp"
#include "rules/statuses/statuses.hpp"
#include "rules/summons/summons.hpp"

namespace npcsim {
namespace {

bool would_help(Turn& turn, const Skill& skill, ActorHandle ally) {
    const bool wounded = turn.scene.actor(ally).has_hp_below(skill.heal_below_percent);
    if (skill.heal > 0) return wounded;
    if (skill.status == nullptr || (skill.status->effect == Effect::heal && !wounded)) return false;
    if (would_add_status(turn.scene, ally, *skill.status)) return true;
    // The ally has the status already, and will need it again when it ends.
    turn.wake_at(turn.scene.optional_state(ally).statuses.find(skill.status->name)->until);
    return false;
}

} // namespace

ActorHandle weakest_ally(Turn& turn, const Skill& skill, int radius) {
    const Scene& scene = turn.scene;
    const auto is_weaker = [](const Actor& a, const Actor& b) {
        return std::pair(std::int64_t{a.hp} * b.stats().hp, a.id) < std::pair(std::int64_t{b.hp} * a.stats().hp, b.id);
    };
    turn.watch_around(radius);
    ActorHandle weakest = no_actor;
    each_ally(scene, turn.self, turn.self.cell, radius, [&](ActorHandle handle, const Actor& ally) {
        if ((weakest == no_actor || is_weaker(ally, scene.actor(weakest))) && would_help(turn, skill, handle))
            weakest = handle;
    });
    return weakest;
}

bool can_summon(const Turn& turn, const Skill& skill) {
    turn.watch(Topic::minions(root_master(turn.scene, turn.handle)));
    return room_to_summon(turn.scene, turn.handle, skill) > 0;
}

ActorHandle support_target(Turn& turn, const Skill& skill) {
    if (skill.summon.npc && can_summon(turn, skill)) return turn.handle;
    if (skill.target == SkillTarget::ally)
        return weakest_ally(turn, skill, turn.role.range_of(skill) + turn.stats.size);
    const bool helps =
        skill.radius > 0 ? weakest_ally(turn, skill, skill.radius) != no_actor : would_help(turn, skill, turn.handle);
    return helps ? turn.handle : no_actor;
}

} // namespace npcsim
