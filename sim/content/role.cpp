#include "content/role.hpp"

#include <algorithm>

namespace npcsim {
namespace {

void derive_player(Role& role) {
    const PlayerGroup& group = *role.players;
    const bool hunts =
        group.behavior == Behavior::hunt || group.behavior == Behavior::kite || group.behavior == Behavior::tank;
    role.loots = hunts || group.behavior == Behavior::gather;
    if (hunts) role.aggro_radius = group.stats.alert_radius;
}

void derive_npc(Role& role) {
    const Profile& ai = *role.ai;
    role.noncombatant = role.kind == NpcKind::service || role.kind == NpcKind::gather || role.area != nullptr;
    role.shells = !role.noncombatant && (role.kind == NpcKind::gun || ai.fight == Fight::artillery);
    const bool has_states = !role.noncombatant && !role.shells;
    role.can_be_dormant = !role.noncombatant && ai.wake == Wake::near_players;
    role.plans = has_states && (ai.fight == Fight::tactical || ai.skill == SkillChoice::best);
    role.flee_percent = role.npc->flee_percent > 0 ? role.npc->flee_percent : ai.flee_percent;
    const bool starts_fights = has_states && ai.aggressive && ai.fight != Fight::none;
    if (starts_fights || (role.script != nullptr && role.script->watches()))
        role.aggro_radius = role.stats->alert_radius;
    for (const Skill* skill : role.skills) {
        if (role.plans && !skill->is_support())
            role.reach = std::max(role.reach, role.range_of(*skill) + role.stats->size);
    }
}

} // namespace

void Role::derive() {
    has_support_skill =
        std::any_of(skills.begin(), skills.end(), [](const Skill* skill) { return skill->is_support(); });
    aggro_radius = -1;
    reach = stats->attack_range + stats->size;
    side = faction->itself;
    enemies = faction->enemies;
    if (is_player()) derive_player(*this);
    else derive_npc(*this);
}

} // namespace npcsim
