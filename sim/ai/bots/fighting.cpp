#include "ai/bots/fighting.hpp"

#include "ai/skills/attacking.hpp"
#include "ai/skills/priority.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "rules/hate/hate.hpp"

namespace npcsim {
namespace {

constexpr int roam_radius = 20;

bool sees(const Turn& turn, const Actor& other) {
    return within(turn.self.cell, other.cell, turn.own("alert_radius", turn.stats.alert_radius));
}

/// An NPC that targets the bot counts as an attacker once it is in sight, or near enough to attack.
bool is_attacked_by(const Turn& turn, ActorHandle handle) {
    const Actor& npc = turn.scene.actor(handle);
    return turn.scene.combat_lists(handle).links.shown_target == turn.self.id &&
           (sees(turn, npc) || in_attack_range(npc, turn.self));
}

void close_in_and_attack(Turn& turn, ActorHandle enemy) {
    const Actor& npc = turn.scene.actor(enemy);
    if (in_range(turn, npc)) attack(turn, enemy);
    else if (!follow_priority(turn, enemy)) run_towards(turn, npc.cell);
}

} // namespace

void set_activity(Turn& turn, State activity) {
    if (turn.self.state == activity) return;
    turn.self.state = activity;
    turn.self.since = turn.now;
    turn.self.due = {};
    turn.wake_next_tick();
}

void set_target(Scene& scene, ActorHandle player, ActorHandle npc) {
    forget_enemies(scene, player);
    add_hate(scene, player, npc, 0);
    scene.edit_self(player).target = scene.actor(npc).id;
}

bool engage(Turn& turn, ActorHandle enemy) {
    if (enemy == no_actor) return false;
    set_target(turn.scene, turn.handle, enemy);
    set_activity(turn, State::fight);
    // A bot may drop a target and take it again in one turn, which the turn does not see as a change of target.
    turn.wake_next_tick();
    if (const Period& reaction = turn.own("reaction_ms", turn.stats.reaction)) {
        turn.self.attack_ready = std::max(turn.self.attack_ready, turn.now + reaction.ticks);
        turn.self.step_ready = std::max(turn.self.step_ready, turn.now + reaction.ticks);
        if (turn.loadout().auto_attack) {
            Tick& swing_ready = turn.edit_optional_state().rotation.swing_ready;
            swing_ready = std::max(swing_ready, turn.now + reaction.ticks);
        }
    }
    close_in_and_attack(turn, enemy);
    return true;
}

bool keep_fighting(Turn& turn) {
    const ActorHandle enemy = target_handle(turn);
    if (enemy == no_actor) return false;
    const Actor& npc = turn.scene.actor(enemy);
    if (!is_fightable(turn.scene, turn.self, npc) || !(sees(turn, npc) || is_attacked_by(turn, enemy))) {
        forget_enemies(turn.scene, turn.handle);
        return false;
    }
    close_in_and_attack(turn, enemy);
    return true;
}

bool join_party(Turn& turn) {
    if (turn.role.party == nullptr || !turn.role.fights) return false;
    const Scene& scene = turn.scene;
    turn.watch(Topic::party(*turn.role.party));
    if (!turn.self.can_fight()) {
        turn.watch(turn.self.id);
        return false;
    }
    for (const PartyIndex::Member& member : scene.fighting_members().of(*turn.role.party)) {
        const ActorHandle enemy = scene.find(scene.combat_lists(member.handle).links.shown_target);
        if (enemy == no_actor) continue;
        if (!is_hostile(turn.self, scene.actor(enemy)) || !is_fightable(scene, turn.self, scene.actor(enemy))) {
            // A step by either of them may bring the enemy within reach.
            turn.watch(scene.actor(enemy).id);
            turn.watch(turn.self.id);
            continue;
        }
        if (member.handle == turn.handle) return false;
        if (enemy != target_handle(turn)) return engage(turn, enemy);
        close_in_and_attack(turn, enemy);
        return true;
    }
    return false;
}

bool has_reacted(Turn& turn, bool is_called_for) {
    const Period& reaction = turn.own("reaction_ms", turn.stats.reaction);
    if (!reaction) return is_called_for;
    if (is_called_for != static_cast<bool>(turn.optional_state().ai_memory.noticed))
        turn.edit_optional_state().ai_memory.noticed = is_called_for ? turn.now : Tick{};
    return is_called_for && turn.reached(turn.optional_state().ai_memory.noticed + reaction.ticks);
}

bool fight_back(Turn& turn) { return turn.role.fights && engage(turn, nearest_attacker(turn)); }

ActorHandle nearest_attacker(const Turn& turn) {
    Nearest nearest(turn.self.cell);
    for (const ActorHandle handle : turn.combat_lists().links.haters) {
        const Actor& npc = turn.scene.actor(handle);
        nearest.offer(handle, npc.cell, number_of(npc.id),
                      [&] { return is_attacked_by(turn, handle) && is_fightable(turn.scene, turn.self, npc); });
    }
    return nearest.handle();
}

void roam_randomly(Turn& turn) {
    const Period& pace = turn.own("walk_ms", turn.stats.walk);
    const Cell here = turn.self.cell;
    if (turn.self.state != State::roam) {
        set_activity(turn, State::roam);
        turn.edit_cold_state().aim = here;
    }
    if (!pace || !is_ready_to_step(turn)) return;
    if (turn.cold_state().aim == here) {
        Rolls rolls = turn.rolls(Purpose::roam);
        const std::optional<Cell> goal = turn.scene.grid.random_reachable(here, here, roam_radius, rolls);
        if (!goal) return;
        turn.edit_cold_state().aim = *goal;
    }
    step_towards(turn, turn.cold_state().aim, pace);
}

} // namespace npcsim
