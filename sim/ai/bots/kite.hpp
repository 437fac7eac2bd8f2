#pragma once

#include "ai/bots/hunt.hpp"
#include "ai/skills/attacking.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "space/sight.hpp"

namespace npcsim {

/// A hunter that backs away from its attackers, and stops to shoot. Each shot costs the time of one step.
struct Kite {
    static constexpr Behavior behavior = Behavior::kite;

    static void play(Turn& turn) {
        const std::uint32_t shots = turn.cold_state().attacks;
        const ActorHandle pursuer = nearest_attacker(turn);
        // An NPC that gives up leaves the bot's `haters` while actors are still deciding, too late to wake the bot.
        if (pursuer != no_actor) turn.wake_next_tick();
        const bool is_pursued = has_reacted(turn, pursuer != no_actor);
        const ActorHandle target = target_handle(turn);
        const bool can_shoot = target != no_actor &&
                               (turn.loadout().auto_attack ? basic_attack_is_ready(turn) : attack_is_ready(turn)) &&
                               in_range(turn, turn.scene.actor(target));
        if (is_pursued && !can_shoot) back_away(turn, turn.scene.actor(pursuer));
        Hunt::play(turn);
        if (is_pursued && turn.cold_state().attacks != shots)
            turn.self.step_ready = std::max(turn.self.step_ready, turn.now) + turn.pace(turn.stats.run);
    }

private:
    // Backs away only from an NPC so near that it is still in range after the step.
    static void back_away(Turn& turn, const Actor& npc) {
        if (!reaches(turn.self, npc, turn.stats.attack_range - 2) || !turn.stats.run || !is_ready_to_step(turn)) return;
        const Cell cell = step_away(turn.scene.grid, turn.self.cell, npc.cell);
        if (cell != turn.self.cell) take_step(turn, cell, turn.stats.run);
    }
};

} // namespace npcsim
