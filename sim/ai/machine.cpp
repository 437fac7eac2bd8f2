#include "ai/machine.hpp"

#include "ai/states/artillery.hpp"
#include "ai/states/attack.hpp"
#include "ai/states/chase.hpp"
#include "ai/states/death_cycle.hpp"
#include "ai/states/flee.hpp"
#include "ai/states/go_home.hpp"
#include "ai/states/idle.hpp"
#include "ai/states/wander.hpp"

namespace npcsim {
namespace {

template <class... Parts> struct PartList {
    /// Calls `visit` with the part for `state`. It compiles to a switch, with the parts inlined.
    static void with(State state, auto&& visit) {
        static_cast<void>(((state == Parts::state && (visit(Parts{}), true)) || ...));
    }
};

using Parts = PartList<Wander, Chase, Attack, Idle, Flee, GoHome, Artillery, DeathAction, Drop, CheckRecycle, Recycle,
                       WaitRelive>;

/// The one place where an NPC's state changes.
void change_state(Turn& turn, Exit exit) {
    Actor& self = turn.self;
    Parts::with(self.state, [&](auto part) { part.leave(turn); });
    turn.scene.emit(self, {.kind = EventKind::state, .from = self.state, .to = exit.to, .reason = exit.reason});
    self.state = exit.to;
    self.since = turn.now;
    self.due = {};
    Parts::with(self.state, [&](auto part) { part.enter(turn, exit.reason); });
    turn.wake_next_tick();
}

/// Returns whether the state changed.
bool check_transitions(Turn& turn) {
    Exit exit;
    Parts::with(turn.self.state, [&](auto part) { exit = part.check(turn); });
    if (!exit || exit.to == turn.self.state) return false;
    change_state(turn, exit);
    return true;
}

void act(Turn& turn) {
    Parts::with(turn.self.state, [&](auto part) { part.act(turn); });
}

} // namespace

void run_machine(Turn& turn) {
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
    if (notice.kind == Notice::Kind::hurt && scene.actor(notice.slot).role->is(NpcKind::monster))
        Flee::hear_hurt(scene, notice.slot);
}

} // namespace npcsim
