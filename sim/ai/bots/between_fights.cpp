#include "ai/bots/between_fights.hpp"

#include "ai/bots/fighting.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "rules/interactions/interactions.hpp"

namespace npcsim {
namespace {

bool may_await_drops(State state) { return state == State::fight || state == State::loot; }

/// Whether the NPC is of a type that the bot's group hunts.
bool is_prey(const Turn& turn, const Actor& npc) {
    const std::vector<std::int32_t>& prey = turn.role.players->prey_ids;
    return prey.empty() || std::binary_search(prey.begin(), prey.end(), npc.role->npc->id);
}

void end_interaction(Turn& turn) {
    turn.edit_optional_state().ai_memory.interaction = ActorId::none;
    set_activity(turn, State::loot);
}

} // namespace

ActorHandle nearest_prey(const Turn& turn) {
    if (!turn.role.fights) return no_actor;
    return nearest_in_sight(turn, [&](const Actor& other) {
        return other.role->is(NpcKind::monster) && is_prey(turn, other) && !turn.ignores(other);
    });
}

void expect_drops(Scene& scene, ActorHandle handle, const Actor& victim) {
    if (victim.role->drops.empty() || !may_await_drops(scene.actor(handle).state)) return;
    scene.edit(handle).due = scene.now + Ticks{scene.content.rules.death_all_at_once ? 2U : 3U};
}

bool collect_loot(Turn& turn) {
    if (may_await_drops(turn.self.state) && !turn.reached(turn.self.due)) return true;
    const Cell here = turn.self.cell;
    const int sight = std::max(turn.stats.alert_radius, turn.stats.attack_range);
    std::optional<Cell> goal;
    for (const Items::Place place : turn.combat_lists().links.loot) {
        const Cell cell = turn.scene.items()[place].cell;
        if (within(here, cell, 1)) {
            set_activity(turn, State::loot);
            turn.scene.intents.pickups.push_back({turn.handle, place});
            return true;
        }
        // The bot keeps to the item that it set out for, even where the path takes it out of sight of the item.
        const bool under_way = turn.self.state == State::loot && turn.cold_state().aim == cell;
        if ((under_way || (!goal && within(here, cell, sight))) && can_reach(turn.scene, turn.self, cell)) goal = cell;
    }
    if (!goal) return false;
    set_activity(turn, State::loot);
    turn.edit_cold_state().aim = *goal;
    run_towards(turn, *goal);
    return true;
}

bool rest(Turn& turn) {

    if (turn.self.hp >= turn.stats.hp || (turn.own("rest_regen", turn.stats.rest_regen) == 0 && turn.stats.regen == 0))
        return false;
    const bool needs_rest = turn.self.has_hp_below(turn.own("rest_percent", turn.stats.rest_percent));
    if (turn.self.state != State::rest && !needs_rest) return false;
    set_activity(turn, State::rest);
    if (turn.stats.rest_regen == 0 || !turn.reached(turn.self.due)) return true;
    if (turn.self.due) turn.scene.intents.recoveries.push_back({turn.handle, turn.stats.rest_regen});
    turn.self.due = turn.repeat(turn.self.due, {1000, turn.scene.content.ticks(Millis{1000})}, &Remainders::rest);
    return true;
}

ActorId nearest_noncombatant(const Turn& turn, NpcKind kind, int radius) {
    turn.watch_around(radius);
    const ActorHandle found = turn.scene.npcs().nearest(turn.self.cell, radius, [&](ActorHandle handle) {
        const Actor& npc = turn.scene.actor(handle);
        return npc.role->is(kind) && is_prey(turn, npc) &&
               (is_in_interaction_range(turn.self, npc) || can_reach(turn.scene, turn.self, npc.cell));
    });
    return found != no_actor ? turn.scene.actor(found).id : ActorId::none;
}

bool run_interaction(Turn& turn) {
    if (turn.optional_state().ai_memory.interaction == ActorId::none) return false;
    turn.watch(turn.optional_state().ai_memory.interaction);
    const ActorHandle handle = turn.scene.find(turn.optional_state().ai_memory.interaction);
    const Actor* npc = handle != no_actor ? &turn.scene.actor(handle) : nullptr;
    if (npc == nullptr || !npc->alive() || !npc->role->noncombatant ||
        !(is_in_interaction_range(turn.self, *npc) || can_reach(turn.scene, turn.self, npc->cell))) {
        end_interaction(turn);
        return false;
    }
    if (turn.self.state != State::ordered_visit) set_activity(turn, State::interaction);
    const bool is_visit = npc->role->is(NpcKind::service);
    if (!is_in_interaction_range(turn.self, *npc)) {
        turn.self.due = {};
        run_towards(turn, npc->cell);
    } else if (!turn.self.due) {
        turn.self.due = turn.after((is_visit ? turn.own("visit_ms", turn.stats.visit) : npc->stats().gather).ticks);
        if (is_visit) turn.scene.intents.interactions.push_back({turn.handle, handle});
    } else if (turn.reached(turn.self.due)) {
        if (!is_visit) turn.scene.intents.interactions.push_back({turn.handle, handle});
        end_interaction(turn);
    }
    return true;
}

void interrupt_harvest(Scene& scene, ActorHandle handle) {
    const State state = scene.actor(handle).state;
    if (state != State::interaction && state != State::ordered_visit) return;
    const ActorHandle npc = scene.find(scene.optional_state(handle).ai_memory.interaction);
    if (npc != no_actor && scene.actor(npc).role->is(NpcKind::gather)) scene.edit(handle).due = {};
}

} // namespace npcsim
