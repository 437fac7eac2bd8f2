#pragma once

#include "ai/bots/habits.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"

#include <algorithm>

namespace npcsim {

/// Kills what it sees, picks up what that drops, rests when it must, and roams in between.
struct Hunt {
    static constexpr Behavior behavior = Behavior::hunt;

    static void play(Turn& turn) {
        if (keep_fighting(turn) || fight_back(turn) || await_drops(turn) || collect_loot(turn) || rest(turn)) return;
        if (!engage(turn, nearest_prey(turn))) roam_about(turn);
    }

    /// Drops fall two ticks after a death. A hunter that hurried on would never see them in a crowd.
    static void hear_kill(Scene& scene, Slot slot, const Actor& victim) {
        if (victim.role->drops.empty() || scene.actor(slot).state != State::fight) return;
        scene.edit(slot).due = scene.now + Ticks{scene.content.rules.death_all_at_once ? 2U : 3U};
    }

private:
    static bool await_drops(Turn& turn) { return turn.self.state == State::fight && !turn.reached(turn.self.due); }

    static Slot nearest_prey(const Turn& turn) {
        if (turn.stats.attack_max == 0) return no_slot;
        const std::vector<std::int32_t>& prey = turn.role.players->prey;
        return nearest_in_sight(turn, [&](const Actor& other) {
            return other.role->is(NpcKind::monster) &&
                   (prey.empty() || std::find(prey.begin(), prey.end(), other.role->npc->id) != prey.end());
        });
    }

    static bool collect_loot(Turn& turn) {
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
            if ((under_way || (!goal && within(here, cell, sight))) && can_reach(turn.scene, turn.self, cell))
                goal = cell;
        }
        if (!goal) return false;
        take_up(turn, State::loot);
        turn.edit_details().aim = *goal;
        run_towards(turn, *goal);
        return true;
    }

    static bool rest(Turn& turn) {
        const PlayerGroup& group = *turn.role.players;
        const std::int64_t hp = turn.self.hp;
        if (hp >= turn.stats.hp || (turn.own("rest_regen", group.rest_regen) == 0 && turn.stats.regen == 0))
            return false;
        const bool weary = hp * 100 < std::int64_t{turn.stats.hp} * turn.own("rest_percent", group.rest_percent);
        if (turn.self.state != State::rest && !weary) return false;

        take_up(turn, State::rest);
        if (group.rest_regen == 0 || !turn.reached(turn.self.due)) return true;
        if (turn.self.due) turn.scene.intents.recoveries.push_back({turn.slot, group.rest_regen});
        turn.self.due = turn.after(turn.scene.content.ticks(Millis{1000}));
        return true;
    }
};

} // namespace npcsim
