#include "ai/npc/skill_tries.hpp"

#include "ai/skills/priority.hpp"
#include "rules/pacing/pacing.hpp"

namespace npcsim {
namespace {

/// Whether the step that has just ended earns a try. If so, the count starts again.
bool takes_try_for_steps(Turn& turn) {
    const std::int32_t every = turn.profile("skill_every_steps", turn.ai().skill_every_steps);
    if (every == 0 || turn.optional_state().pacing.steps < every || !turn.reached(turn.self.step_ready)) return false;
    turn.edit_optional_state().pacing.steps = 0;
    return true;
}

/// The tries come at the first think after each whole `peace_skill_ms` of the NPC's life.
bool is_time_for_try(Turn& turn) {
    if (!turn.loadout().has_entries_for(When::peace) && !turn.loadout().has_entries_for(When::always)) return false;
    turn.profile("peace_skill_ms", turn.ai().peace_skill.ms);
    const Ticks period = turn.ai().peace_skill.ticks;
    const Tick born = turn.optional_state().pacing.born;
    const Tick start = born + period * std::max((turn.now - born).n / period.n, 1U);
    const Tick due = next_think(turn.scene, turn.handle, start);
    if (turn.reached(due)) turn.wake_at(next_think(turn.scene, turn.handle, start + period));
    return due == turn.now;
}

} // namespace

bool try_skills_in_fight(Turn& turn) {
    const ActorHandle enemy = attackable_target(turn);
    const Profile& ai = turn.ai();
    const bool is_in_range = turn.self.state == State::attack;
    const bool is_chasing = turn.self.state == State::chase || turn.self.state == State::detour;
    if (is_chasing && ai.skill_every_steps > 0) {
        if (takes_try_for_steps(turn)) try_priority_once(turn, enemy, When::fight);
        return turn.is_busy;
    }
    if (is_in_range && turn.profile("opens_with_basic_attack", ai.opens_with_basic_attack) &&
        turn.stats.attack_max > 0 && !turn.optional_state().tactics.has_opened) {
        turn.consulted_for = enemy;
        return false;
    }
    return follow_priority(turn, enemy);
}

bool try_skills_at_peace(Turn& turn) {
    if (!turn.ai().peace_skill) return follow_priority(turn, no_actor, When::peace);
    const bool is_time = is_time_for_try(turn);
    // A try that steps have earned comes in a later tick.
    if (is_time && turn.optional_state().pacing.steps > 0) turn.wake_next_tick();
    if (is_time || takes_try_for_steps(turn)) try_priority_once(turn, no_actor, When::peace);
    return turn.is_busy;
}

} // namespace npcsim
