#include "ai/skills/attacking.hpp"

#include "ai/skills/priority.hpp"
#include "rules/artillery.hpp"
#include "rules/pacing/pacing.hpp"
#include "rules/resources/resources.hpp"
#include "rules/skills/cooldowns.hpp"
#include "rules/skills/skills.hpp"

namespace npcsim {
namespace {

constexpr const char* attack_time_fact = "ms to the next attack with statuses";

void pay_for(Turn& turn, const FormulaContext& context) {
    start_cooldown(context);
    if (const Period lock = context.skill->lock ? context.period(context.skill->lock) : Period{}) {
        Tick& locked_until = turn.scene.edit_optional_state(turn.handle).rotation.locked_until;
        locked_until = std::max(locked_until, turn.now + lock.ticks);
    }
    for (const auto& [resource, cost] : context.skill->costs)
        change_pool(turn.scene, turn.handle, *resource, -context(cost), context.skill->name, PoolChange::cost);
    // The next upkeep finds out when the pools and the charges fill up again.
    if (!context.skill->costs.empty() || context.skill->charges.constant != 1) turn.wake_next_tick();
}

/// A turn waits for the attack timer and for the last warm-up. It inherits the remainder of the one that ended later.
void inherit_remainder(Turn& turn) {
    const OptionalState& state = turn.optional_state();
    const bool follows_wait = turn.self.attack_ready == turn.now;
    turn.late_us = follows_wait ? state.remainders.attack : 0;
    if (state.warmup.ends() != turn.now) return;
    turn.late_us = follows_wait ? std::min(turn.late_us, state.warmup.end_late_us) : state.warmup.end_late_us;
    turn.self.attack_ready = turn.now;
    turn.scene.edit_optional_state(turn.handle).remainders.attack = turn.late_us;
}

/// Starts the wait for the actor's next turn. After a skill, the turn also waits for a think.
void take_turn(Turn& turn, const Skill& skill, ActorHandle target) {
    const Period wait = skill.recover ? context_of_use(turn.scene, turn.handle, skill, target).period(*skill.recover)
                                      : turn.own("attack_ms", turn.stats.attack);
    if (turn.scene.content.rules.exact_timers) inherit_remainder(turn);
    turn.self.attack_ready = turn.repeat_paced(turn.self.attack_ready, wait, &Remainders::attack, attack_time_fact);
    if (!skill.is_basic)
        turn.self.attack_ready = turn.wake_at(next_think(turn.scene, turn.handle, turn.self.attack_ready));
    if (turn.loadout().counts_turns) start_next_turn(turn);
}

void note_basic_attack(Turn& turn) {
    if (turn.stats.attack_hold)
        hold_still(turn.scene, turn.handle, turn.own("attack_hold_ms", turn.stats.attack_hold).ticks);
    if (!turn.role.is_player() && turn.ai().opens_with_basic_attack && !turn.optional_state().tactics.has_opened)
        turn.edit_optional_state().tactics.has_opened = true;
}

/// Numbers the attack for its dice, starts its timers, and pays its cost.
void begin_attack(Turn& turn, const Skill& skill, ActorHandle target) {
    ++turn.edit_cold_state().attacks;
    if (skill.is_basic) note_basic_attack(turn);
    if (skill.is_basic && turn.loadout().auto_attack) {
        const Tick ready =
            turn.repeat_paced(turn.optional_state().rotation.swing_ready, turn.own("attack_ms", turn.stats.attack),
                              &Remainders::swing, attack_time_fact);
        turn.scene.edit_optional_state(turn.handle).rotation.swing_ready = ready;
        return;
    }
    if (!skill.off_turn) take_turn(turn, skill, target);
    if (!skill.is_basic) pay_for(turn, context_of_use(turn.scene, turn.handle, skill, target));
}

SkillCast cast_of(Turn& turn, const Skill& skill, Cell cell, ActorHandle target) {
    const bool on_itself = skill.target == SkillTarget::self;
    const SkillCast cast{turn.handle, &skill, on_itself ? turn.self.cell : cell, on_itself ? turn.handle : target,
                         turn.now};
    if (skill.is_support) ++turn.edit_optional_state().ai_memory.support_casts;
    if (!skill.is_basic)
        turn.scene.emit(turn.self, {.kind = EventKind::cast,
                                    .other = cast.target != no_actor ? turn.scene.actor(cast.target).id : ActorId::none,
                                    .name = skill.name,
                                    .flag = skill.placeholder});
    return cast;
}

Cell cell_of(const Turn& turn, const Choice& choice) {
    const bool is_own = choice.target == no_actor ||
                        (choice.option.skill->is_support && choice.option.skill->target == SkillTarget::self);
    return is_own ? turn.self.cell : turn.scene.actor(choice.target).cell;
}

} // namespace

bool basic_attack_is_ready(Turn& turn) {
    if (turn.stats.attack_max == 0 ||
        !turn.reached(turn.loadout().auto_attack ? turn.optional_state().rotation.swing_ready : turn.self.attack_ready))
        return false;
    return !turn.is_busy && !is_blocked(turn.scene, turn.handle, Blocked::attack);
}

bool can_use_as_ordered(Turn& turn, const Skill& skill, ActorHandle target) {
    return (skill.off_turn || turn.reached(turn.self.attack_ready)) &&
           readiness_of(turn, skill, target) == Obstacle::none && turn.context(&skill, target).holds(skill.requirement);
}

void start_next_turn(Turn& turn) {
    Rotation& rotation = turn.scene.edit_optional_state(turn.handle).rotation;
    ++rotation.turns;
    rotation.turn_ends = {};
    if (turn.loadout().has_off_turn_entry || turn.stats.reaction) turn.wake_next_tick();
}

void launch(Turn& turn, const Skill& skill, Cell cell, ActorHandle target, bool ordered) {
    SkillCast cast = cast_of(turn, skill, cell, target);
    cast.ordered = ordered;
    cast.late_us = turn.late_us;
    if (!skill.is_basic) {
        const FormulaContext context = context_of_use(turn.scene, turn.handle, skill, cast.target);
        cast.warmup_ms = context(skill.warmup);
        if (skill.channel) cast.channel_ms = context(skill.channel);
    }
    if (cast.warmup_ms == 0 && cast.channel_ms == 0) return release(turn.scene, cast);
    turn.scene.intents.warmups.push_back(cast);
    turn.is_busy = true;
}

void use_skill(Turn& turn, const Skill& skill, Cell cell, ActorHandle target) {
    if (cell != turn.self.cell) turn.self.facing = direction_to(turn.self.cell, cell);
    begin_attack(turn, skill, target);
    launch(turn, skill, cell, target);
}

void use(Turn& turn, const Choice& choice) {
    const Skill& skill = *choice.option.skill;
    if (!turn.role.shells || skill.is_support || choice.target != no_actor)
        return use_skill(turn, skill, cell_of(turn, choice), choice.target);
    begin_attack(turn, skill, no_actor);
    Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::aim, turn.cold_state().attack_number());
    turn.edit_cold_state().aim = aim(turn.scene, turn.self, turn.role.range_of(skill), rolls);
    launch(turn, skill, turn.cold_state().aim, no_actor);
}

void use_at_once(Turn& turn, const Choice& choice) {
    const Skill& skill = *choice.option.skill;
    ++turn.edit_cold_state().attacks;
    if (turn.self.alive() && skill.recover && !skill.off_turn) take_turn(turn, skill, choice.target);
    if (turn.self.alive()) pay_for(turn, context_of_use(turn.scene, turn.handle, skill, choice.target));
    release(turn.scene, cast_of(turn, skill, cell_of(turn, choice), choice.target));
}

bool make_basic_attack(Turn& turn, ActorHandle victim) {
    if (!basic_attack_is_ready(turn)) return false;
    if (turn.trace && !turn.loadout().priority.empty() && !turn.loadout().auto_attack) [[unlikely]]
        turn.trace.line(Fact::Kind::choice, "makes a basic attack, since no priority entry holds");
    use(turn, {{turn.loadout().basic_attack}, Obstacle::none, victim});
    return true;
}

void attack(Turn& turn, ActorHandle victim) {
    if (follow_priority(turn, victim)) return;
    if (!turn.loadout().skills.empty() && attack_is_ready(turn)) {
        if (const Choice choice = select_random(turn, {.enemy = victim})) use(turn, choice);
    }
    // A gun with skills fires nothing else.
    if (!turn.role.shells || turn.loadout().skills.empty()) make_basic_attack(turn, victim);
}

} // namespace npcsim
