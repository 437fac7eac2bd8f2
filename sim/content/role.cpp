#include "content/role.hpp"

#include "core/error.hpp"
#include "formula/workings.hpp"

#include <algorithm>

namespace npcsim {
namespace {

void derive_player(Role& role) {
    const PlayerGroup& group = *role.players;
    const bool hunts =
        group.behavior == Behavior::hunt || group.behavior == Behavior::kite || group.behavior == Behavior::tank;
    role.loots = hunts || group.behavior == Behavior::gather;
    if (hunts) role.aggro_radius = role.stats->alert_radius;
    role.has_routine_visits =
        group.behavior == Behavior::hunt && role.party == nullptr && role.stats->dodge_percent == 0;
}

void derive_npc(Role& role, Millis tick_length) {
    const Profile& ai = *role.ai;
    role.noncombatant = role.kind == NpcKind::service || role.kind == NpcKind::gather || role.area != nullptr;
    role.shells = !role.noncombatant && (role.kind == NpcKind::gun || ai.fight == Fight::artillery);
    const bool has_states = !role.noncombatant && !role.shells;
    role.can_be_dormant = !role.noncombatant && ai.wake == Wake::near_players;
    role.plans = has_states && (ai.fight == Fight::tactical || ai.skill == SkillChoice::best);
    if (role.shells || ai.fight == Fight::tactical) role.has_square_ranges = false;
    role.flee_percent = role.stats->flee_percent > 0 ? role.stats->flee_percent : ai.flee_percent;
    const bool starts_fights = has_states && ai.aggressive && ai.fight != Fight::none;
    if (starts_fights || (role.script != nullptr && role.script->watches()))
        role.aggro_radius = role.stats->alert_radius;
    role.has_routine_visits = has_states && !role.can_be_dormant && !role.plans && role.script == nullptr &&
                              !ai.think && !ai.min_state && !ai.pursue && !ai.defends_master &&
                              ai.target != Targeting::weakest;
    for (std::size_t i = 0; i < role.wander_walk.size(); ++i) {
        const std::int64_t walk_ms = static_cast<std::int64_t>(i + 1) * role.stats->walk.ms;
        role.wander_walk[i] = timer_ticks(Millis{walk_ms}, tick_length);
        role.wander_rest[i] = timer_ticks(Millis{walk_ms + role.stats->stand.ms}, tick_length);
    }
    for (const auto& [skill, entry] : role.loadout->skills) {
        if (role.plans && !skill->is_support)
            role.reach = std::max(role.reach, role.range_of(*skill) + role.stats->size);
    }
}

} // namespace

int Role::evaluate_cells(const Amount& amount, const Skill& skill) const {
    try {
        return static_cast<int>(
            to_whole(loadout->sheet.evaluate(*amount.formula, values, &skill), amount.range.min, amount.range.max));
    } catch (const FormulaFault& fault) {
        throw InputError(describe(fault, {}) + ", for " + definition->key + ". Guard it with if() or max().");
    }
}

void Role::derive(Millis tick_length) {
    const auto any = [](const std::vector<SkillOption>& options, auto&& test) {
        return std::any_of(options.begin(), options.end(), test);
    };
    const auto harms_by_itself = [](const SkillOption& one) {
        return !one.skill->is_support && !one.skill->needs_attack;
    };
    has_support_skill = any(loadout->skills, [](const SkillOption& one) { return one.skill->is_support; });
    fights = stats->attack_max > 0 || any(loadout->skills, harms_by_itself) || any(loadout->priority, harms_by_itself);
    has_square_ranges = loadout->square_ranges;
    aggro_radius = -1;
    reach = stats->attack_range + stats->size;
    // An actor that cannot run, such as a totem, would otherwise ignore those whom only its priority list reaches.
    for (const SkillOption& option : loadout->priority) {
        if (!stats->run && !option.skill->is_support) reach = std::max(reach, range_of(*option.skill) + stats->size);
    }
    side = faction->itself;
    enemies = faction->enemies;
    if (is_player()) derive_player(*this);
    else derive_npc(*this, tick_length);
    has_routine_visits = has_routine_visits && loadout->priority.empty() && !loadout->auto_attack && !stats->life;
}

} // namespace npcsim
