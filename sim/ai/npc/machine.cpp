#include "ai/npc/machine.hpp"

#include "ai/npc/effort.hpp"
#include "ai/npc/skill_tries.hpp"
#include "ai/skills/priority.hpp"
#include "ai/states/area.hpp"
#include "ai/states/artillery.hpp"
#include "ai/states/death_cycle.hpp"
#include "ai/states/dormant.hpp"
#include "ai/states/fight.hpp"
#include "ai/states/flee.hpp"
#include "ai/states/follow.hpp"
#include "ai/states/go_home.hpp"
#include "ai/states/idle.hpp"
#include "ai/states/npc_roam.hpp"
#include "ai/states/npc_stand.hpp"
#include "ai/states/patrol.hpp"
#include "ai/states/service.hpp"
#include "ai/states/wander.hpp"
#include "rules/pacing/pacing.hpp"

namespace npcsim {
namespace {

template <class... States> struct StateList {
    /// Calls `visit` with the handler of `state`. This compiles to a switch, with the handlers inlined.
    [[gnu::always_inline]] static void with(State state, auto&& visit) {
        static_cast<void>(((state == States::state && (visit(States{}), true)) || ...));
    }
};

using States =
    StateList<Wander, Chase, Attack, Idle, Flee, GoHome, Artillery, DeathAction, Drop, CheckRecycle, Recycle,
              WaitRelive, Dormant, NpcRoam, Patrol, NpcStand, Follow, Detour, Wait, WalkHome, Standby, Chat, Area>;

/// In the order of `Peace`.
constexpr std::array peace_states{State::wander,    State::npc_roam, State::patrol,
                                  State::npc_stand, State::follow,   State::npc_stand};
static_assert(peace_states.size() == count_of<Peace>);

/// The state that the NPC's profile uses in place of a classic state.
State state_for(const Turn& turn, State classic) {
    if (classic == State::wander && turn.role.shells) return State::artillery;
    if (classic == State::wander) return peace_states[index_of(turn.profile("peace", turn.ai().peace))];
    if (classic == State::go_home && turn.profile("return_by", turn.ai().return_by) == ReturnBy::walk)
        return State::walk_home;
    return classic;
}

StateGroup group_of(State state) {
    StateGroup group = StateGroup::other;
    States::with(state, [&](auto handler) { group = handler.group; });
    return group;
}

/// The only function that changes an NPC's state. Returns whether the state changed.
bool change_state(Turn& turn, Exit exit) {
    Actor& self = turn.self;
    exit.to = state_for(turn, exit.to);
    if (exit.to == self.state) return false;
    resume_effort(turn);
    States::with(self.state, [&](auto handler) { handler.leave(turn); });
    turn.scene.emit(self, {.kind = EventKind::state, .from = self.state, .to = exit.to, .reason = exit.reason});
    self.state = exit.to;
    self.since = turn.now;
    self.due = {};
    if (self.optional_state != 0 && turn.optional_state().tactics.has_opened)
        turn.edit_optional_state().tactics.has_opened = false;
    States::with(self.state, [&](auto handler) { handler.enter(turn, exit.reason); });
    turn.wake_next_tick();
    return true;
}

bool check_transitions(Turn& turn) {
    Exit exit;
    States::with(turn.self.state, [&](auto handler) { exit = handler.check(turn); });
    return exit && exit.to != turn.self.state && change_state(turn, exit);
}

[[gnu::always_inline]] inline void act(Turn& turn) {
    States::with(turn.self.state, [&](auto handler) { handler.act(turn); });
}

/// Reacts after a trigger or a script has changed the NPC's profile, faction or kind. The NPC fights on if it still
/// can.
bool apply_role_change(Turn& turn) {
    if (turn.self.optional_state == 0 || !turn.optional_state().identity.changed) return false;
    turn.edit_optional_state().identity.changed = false;
    const Role& role = turn.role;
    if (role.noncombatant || role.shells) {
        forget_fight(turn);
        return change_state(turn, {role.shells ? State::artillery : State::standby, Reason::changed});
    }
    if (group_of(turn.self.state) == StateGroup::fight && turn.self.target != ActorId::none &&
        turn.ai().fight != Fight::none) {
        set_leash_anchor(turn);
        check_transitions(turn);
        return true;
    }
    if (!turn.has_enemy()) forget_fight(turn);
    const bool is_away_from_home =
        !turn.has_enemy() && !turn.ai().has_moving_post() && turn.self.home != turn.self.cell;
    return change_state(turn, {is_away_from_home ? State::go_home : State::wander, Reason::changed});
}

bool is_held_by_min_state(Turn& turn) {
    if (turn.role.noncombatant || turn.profile("min_state_ms", turn.ai().min_state.ms) == 0) return false;
    const State state = turn.self.state;
    const bool at_peace = group_of(state) == StateGroup::peace || state == State::idle || state == State::dormant;
    if (at_peace && turn.has_enemy() && turn.optional_state().tactics.alarm == Reason::none) return false;
    if (turn.reached(turn.self.since + turn.ai().min_state.ticks)) return false;
    reset_if_no_enemy_reachable(turn);
    return true;
}

bool goes_dormant(Turn& turn) {
    if (!turn.role.can_be_dormant) return false;
    const bool is_at_peace = group_of(turn.self.state) == StateGroup::peace || turn.self.state == State::artillery;
    if (!is_at_peace || Dormant::check(turn)) return false;
    return change_state(turn, {State::dormant, Reason::no_player_near});
}

/// Returns whether the NPC is now busy casting. A fleeing NPC uses only its entries for `always`.
[[gnu::noinline]] bool cast_by_priority(Turn& turn) {
    if (turn.scene.content.times_fights) time_fight(turn, turn.has_enemy());
    const StateGroup group = group_of(turn.self.state);
    if (group == StateGroup::fight || turn.self.state == State::artillery) return try_skills_in_fight(turn);
    if (group == StateGroup::peace) return try_skills_at_peace(turn);
    return turn.self.state == State::flee && follow_priority(turn, attackable_target(turn), When::always);
}

} // namespace

void run_machine(Turn& turn) {
    if (!apply_role_change(turn) && !is_held_by_min_state(turn) && !goes_dormant(turn)) check_transitions(turn);
    if (is_mid_step(turn.scene, turn.handle)) return reset_if_no_enemy_reachable(turn);
    if (!turn.loadout().priority.empty() && cast_by_priority(turn)) return;
    act(turn);
}

void run_death_cycle(Turn& turn) {
    bool moved_on = true;
    if (in_death_cycle(turn.self.state)) moved_on = check_transitions(turn);
    else if (turn.reached(turn.self.due)) change_state(turn, {State::death_action, Reason::died});
    else return;

    const Rules& rules = turn.scene.content.rules;
    while (moved_on && turn.trace.setting(rules.key, "death_all_at_once", rules.death_all_at_once)) {
        moved_on = check_transitions(turn);
    }
    act(turn);
}

void notify_npc(Scene& scene, const Notice& notice) {
    if (notice.kind == Notice::Kind::ally_hurt)
        scene.queue_script_call(
            {Hook::ally_hurt, notice.handle, scene.actor(notice.other).id, scene.actor(notice.ally).id});
    States::with(scene.actor(notice.handle).state, [&](auto handler) { handler.on_notice(scene, notice); });
}

} // namespace npcsim
