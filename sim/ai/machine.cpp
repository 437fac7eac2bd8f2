#include "ai/machine.hpp"

#include "ai/states/area.hpp"
#include "ai/states/artillery.hpp"
#include "ai/states/attack.hpp"
#include "ai/states/chase.hpp"
#include "ai/states/death_cycle.hpp"
#include "ai/states/dormant.hpp"
#include "ai/states/flee.hpp"
#include "ai/states/follow.hpp"
#include "ai/states/go_home.hpp"
#include "ai/states/idle.hpp"
#include "ai/states/keep_post.hpp"
#include "ai/states/manoeuvre.hpp"
#include "ai/states/patrol.hpp"
#include "ai/states/ramble.hpp"
#include "ai/states/service.hpp"
#include "ai/states/wander.hpp"

namespace npcsim {
namespace {

template <class... Parts> struct PartList {
    /// Calls `visit` with the part for `state`. It compiles to a switch, with the parts inlined.
    [[gnu::always_inline]] static void with(State state, auto&& visit) {
        static_cast<void>(((state == Parts::state && (visit(Parts{}), true)) || ...));
    }
};

using Parts =
    PartList<Wander, Chase, Attack, Idle, Flee, GoHome, Artillery, DeathAction, Drop, CheckRecycle, Recycle, WaitRelive,
             Dormant, Ramble, Patrol, KeepPost, Follow, Detour, Wait, WalkHome, Standby, Chat, Area>;

/// In the order of `Peace`.
constexpr std::array peace_parts{State::wander, State::ramble, State::patrol, State::keep_post, State::follow};
static_assert(peace_parts.size() == count_of<Peace>);

/// The part that a profile has in the place of a classic state.
State part_for(const Turn& turn, State classic) {
    if (classic == State::wander && turn.role.shells) return State::artillery;
    if (classic == State::wander) return peace_parts[index_of(turn.profile("peace", turn.ai().peace))];
    if (classic == State::go_home && turn.profile("return_by", turn.ai().return_by) == ReturnBy::walk)
        return State::walk_home;
    return classic;
}

Mood mood_of(State state) {
    Mood mood = Mood::other;
    Parts::with(state, [&](auto part) { mood = part.mood; });
    return mood;
}

/// The one place where an NPC's state changes. Returns whether it did.
bool change_state(Turn& turn, Exit exit) {
    Actor& self = turn.self;
    exit.to = part_for(turn, exit.to);
    if (exit.to == self.state) return false;
    Parts::with(self.state, [&](auto part) { part.leave(turn); });
    turn.scene.emit(self, {.kind = EventKind::state, .from = self.state, .to = exit.to, .reason = exit.reason});
    self.state = exit.to;
    self.since = turn.now;
    self.due = {};
    Parts::with(self.state, [&](auto part) { part.enter(turn, exit.reason); });
    turn.wake_next_tick();
    return true;
}

bool check_transitions(Turn& turn) {
    Exit exit;
    Parts::with(turn.self.state, [&](auto part) { exit = part.check(turn); });
    return exit && exit.to != turn.self.state && change_state(turn, exit);
}

[[gnu::always_inline]] inline void act(Turn& turn) {
    Parts::with(turn.self.state, [&](auto part) { part.act(turn); });
}

/// A trigger or a script has changed its profile, faction or kind. It fights on if it still can.
bool catch_up_with_change(Turn& turn) {
    if (!turn.extras().identity.changed) return false;
    turn.edit_extras().identity.changed = false;
    const Role& role = turn.role;
    if (role.untouchable || role.shells) {
        forget_fight(turn);
        return change_state(turn, {role.shells ? State::artillery : State::standby, Reason::changed});
    }
    if (mood_of(turn.self.state) == Mood::fight && turn.self.target != ActorId::none &&
        turn.ai().fight != Fight::none) {
        drop_anchor(turn);
        check_transitions(turn);
        return true;
    }
    if (!turn.has_enemy()) forget_fight(turn);
    const bool is_astray = !turn.has_enemy() && place_to_return_to(turn) != turn.self.cell;
    return change_state(turn, {is_astray ? State::go_home : State::wander, Reason::changed});
}

bool must_stay(Turn& turn) {
    if (turn.role.untouchable || turn.profile("min_state_ms", turn.ai().min_state.ms) == 0) return false;
    const State state = turn.self.state;
    const bool at_peace = mood_of(state) == Mood::peace || state == State::idle || state == State::dormant;
    if (at_peace && turn.has_enemy() && turn.extras().tactics.alarm == Reason::none) return false;
    if (turn.reached(turn.self.since + turn.ai().min_state.ticks)) return false;
    renew_if_helpless(turn);
    return true;
}

bool falls_asleep(Turn& turn) {
    const bool is_at_ease = mood_of(turn.self.state) == Mood::peace || turn.self.state == State::artillery;
    if (!turn.role.sleeps || !is_at_ease || Dormant::check(turn)) return false;
    return change_state(turn, {State::dormant, Reason::no_player_near});
}

/// Whether its next decision may turn on something that the schedule does not watch for it.
bool is_restless(const Turn& turn) {
    if (turn.role.classic || turn.role.untouchable) return false;
    const Mood mood = mood_of(turn.self.state);
    const bool attends = (turn.ai().defends_master || turn.ai().peace == Peace::follow) &&
                         turn.scene.master_of(turn.slot) != ActorId::none;
    return mood == Mood::fight || turn.self.state == State::artillery || (mood == Mood::peace && attends);
}

[[gnu::noinline]] void run_whole_machine(Turn& turn) {
    if (!catch_up_with_change(turn) && !must_stay(turn) && !falls_asleep(turn)) check_transitions(turn);
    act(turn);
    if (is_restless(turn)) turn.wake_next_tick();
}

} // namespace

void run_machine(Turn& turn) {
    if (!turn.role.classic || turn.self.extras != 0) return run_whole_machine(turn);
    check_transitions(turn);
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

void tell_npc(Scene& scene, const Notice& notice) {
    if (notice.kind == Notice::Kind::ally_hurt)
        scene.cue({Hook::ally_hurt, notice.slot, scene.actor(notice.other).id, scene.actor(notice.ally).id});
    Parts::with(scene.actor(notice.slot).state, [&](auto part) { part.hear(scene, notice); });
}

} // namespace npcsim
