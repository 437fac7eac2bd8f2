#include "ai/bots/chores.hpp"

#include "ai/bots/habits.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "rules/errands.hpp"

namespace npcsim {
namespace {

bool is_after_drops(State state) { return state == State::fight || state == State::loot; }

/// Whether this is one of the NPC types that its group goes for.
bool is_prey(const Turn& turn, const Actor& npc) {
    const std::vector<std::int32_t>& prey = turn.role.players->prey;
    return prey.empty() || std::find(prey.begin(), prey.end(), npc.role->npc->id) != prey.end();
}

void end_errand(Turn& turn) {
    turn.edit_extras().routine.errand = ActorId::none;
    take_up(turn, State::loot);
    turn.wake_next_tick();
}

} // namespace

Slot nearest_prey(const Turn& turn) {
    if (turn.stats.attack_max == 0) return no_slot;
    return nearest_in_sight(turn, [&](const Actor& other) {
        return other.role->is(NpcKind::monster) && is_prey(turn, other) && !turn.shuns(other);
    });
}

void expect_drops(Scene& scene, Slot slot, const Actor& victim) {
    if (victim.role->drops.empty() || !is_after_drops(scene.actor(slot).state)) return;
    scene.edit(slot).due = scene.now + Ticks{scene.content.rules.death_all_at_once ? 2U : 3U};
}

bool collect_loot(Turn& turn) {
    if (is_after_drops(turn.self.state) && !turn.reached(turn.self.due)) return true;
    const Cell here = turn.self.cell;
    const int sight = std::max(turn.stats.alert_radius, turn.stats.attack_range);
    std::optional<Cell> goal;
    for (const Items::Place place : turn.lists().links.loot) {
        const Cell cell = turn.scene.items()[place].cell;
        if (within(here, cell, 1)) {
            take_up(turn, State::loot);
            turn.scene.intents.pickups.push_back({turn.slot, place});
            return true;
        }
        // It keeps to the item that it set out for, even where the way there loses sight of it.
        const bool under_way = turn.self.state == State::loot && turn.details().aim == cell;
        if ((under_way || (!goal && within(here, cell, sight))) && can_reach(turn.scene, turn.self, cell)) goal = cell;
    }
    if (!goal) return false;
    take_up(turn, State::loot);
    turn.edit_details().aim = *goal;
    run_towards(turn, *goal);
    return true;
}

bool rest(Turn& turn) {
    const PlayerGroup& group = *turn.role.players;
    if (turn.self.hp >= turn.stats.hp || (turn.own("rest_regen", group.rest_regen) == 0 && turn.stats.regen == 0))
        return false;
    const bool weary = turn.self.has_hp_below(turn.own("rest_percent", group.rest_percent));
    if (turn.self.state != State::rest && !weary) return false;
    take_up(turn, State::rest);
    if (group.rest_regen == 0 || !turn.reached(turn.self.due)) return true;
    if (turn.self.due) turn.scene.intents.recoveries.push_back({turn.slot, group.rest_regen});
    turn.self.due = turn.after(turn.scene.content.ticks(Millis{1000}));
    return true;
}

ActorId nearest_peaceful(const Turn& turn, NpcKind kind, int radius) {
    const Slot found = turn.scene.npcs().nearest(turn.self.cell, radius, [&](Slot slot) {
        const Actor& npc = turn.scene.actor(slot);
        return npc.role->is(kind) && is_prey(turn, npc) &&
               (is_at_hand(turn.self, npc) || can_reach(turn.scene, turn.self, npc.cell));
    });
    return found != no_slot ? turn.scene.actor(found).id : ActorId::none;
}

bool run_errand(Turn& turn) {
    if (turn.extras().routine.errand == ActorId::none) return false;
    turn.wake_next_tick();
    const Slot slot = turn.scene.find(turn.extras().routine.errand);
    const Actor* npc = slot != no_slot ? &turn.scene.actor(slot) : nullptr;
    if (npc == nullptr || !npc->alive() || !npc->role->untouchable ||
        !(is_at_hand(turn.self, *npc) || can_reach(turn.scene, turn.self, npc->cell))) {
        end_errand(turn);
        return false;
    }
    if (turn.self.state != State::told_to_visit) take_up(turn, State::errand);
    const bool is_visit = npc->role->is(NpcKind::service);
    if (!is_at_hand(turn.self, *npc)) {
        turn.self.due = {};
        run_towards(turn, npc->cell);
    } else if (!turn.self.due) {
        turn.self.due =
            turn.now + (is_visit ? turn.own("visit_ms", turn.role.players->visit) : npc->role->npc->gather).ticks;
        if (is_visit) turn.scene.intents.errands.push_back({turn.slot, slot});
    } else if (turn.reached(turn.self.due)) {
        if (!is_visit) turn.scene.intents.errands.push_back({turn.slot, slot});
        end_errand(turn);
    }
    return true;
}

void interrupt_harvest(Scene& scene, Slot slot) {
    const State state = scene.actor(slot).state;
    if (state != State::errand && state != State::told_to_visit) return;
    const Slot npc = scene.find(scene.extras(slot).routine.errand);
    if (npc != no_slot && scene.actor(npc).role->is(NpcKind::gather)) scene.edit(slot).due = {};
}

} // namespace npcsim
