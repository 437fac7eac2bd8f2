#pragma once

#include "ai/bots/between_fights.hpp"
#include "ai/bots/fighting.hpp"
#include "ai/skills/attacking.hpp"
#include "ai/skills/priority.hpp"
#include "ai/skills/support.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// A bot that supports the weakest ally in sight. Otherwise it fights if it can, and keeps up with its party.
struct Heal {
    static constexpr Behavior behavior = Behavior::heal;
    static constexpr int gap_to_leader = 5;

    static void play(Turn& turn) {
        if (approach_ally(turn) || support_ally(turn) || join_party(turn) || keep_fighting(turn) || fight_back(turn) ||
            rest(turn))
            return;
        set_activity(turn, State::stand);
        keep_up_with_leader(turn);
    }

private:
    /// Runs towards the ally that the first of its priority entries is for, if that ally is in sight but out of range.
    static bool approach_ally(Turn& turn) {
        if (turn.loadout().priority.empty() || reaches_all_allies(turn)) return false;
        for (const SkillOption& option : turn.loadout().priority) {
            if (option.skill->target != SkillTarget::ally) continue;
            const Choice choice = examine(turn, option,
                                          {attackable_target(turn), Request::Reach::in_sight, Request::Kinds::support,
                                           is_player_in_fight(turn) ? When::fight : When::peace});
            if (!choice) continue;
            const Actor& ally = turn.scene.actor(choice.target);
            if (!is_too_far(turn, *option.skill, ally)) return false;
            if (turn.self.target == ActorId::none) set_activity(turn, State::heal);
            run_towards(turn, ally.cell);
            return true;
        }
        return false;
    }

    /// Whether each skill for allies in the priority list reaches every ally in sight.
    static bool reaches_all_allies(const Turn& turn) {
        int range = max_radius;
        int radius = turn.stats.alert_radius;
        for (const SkillOption& option : turn.loadout().priority) {
            if (option.skill->target != SkillTarget::ally) continue;
            range = std::min(range, turn.role.range_of(*option.skill));
            radius = std::max(radius, turn.role.range_of(*option.skill) + turn.stats.size);
        }
        turn.watch_around(radius, Aspects::player_steps);
        bool reaches_all = true;
        each_ally(turn.scene, turn.self, turn.self.cell, radius, [&](ActorHandle, const Actor& ally) {
            reaches_all = reaches_all && reaches(turn.self, ally, range);
        });
        return reaches_all;
    }

    static bool is_too_far(const Turn& turn, const Skill& skill, const Actor& ally) {
        return !reaches(turn.self, ally, turn.role.range_of(skill)) && can_reach(turn.scene, turn.self, ally.cell);
    }

    /// Among its `skills` that an ally needs, prefers one that is ready, and then the biggest heal.
    static bool support_ally(Turn& turn) {
        const auto is_ready = [&](const Skill& skill) { return readiness_of(turn, skill, no_actor) == Obstacle::none; };
        const Choice best = select_best(turn, {.reach = Request::Reach::in_sight, .kinds = Request::Kinds::support},
                                        [&](const Choice& one) {
                                            const bool ready = is_ready(*one.option.skill);
                                            return std::pair(ready, typical_heal(turn, *one.option.skill));
                                        });
        if (!has_reacted(turn, static_cast<bool>(best))) return static_cast<bool>(best);
        if (turn.self.target == ActorId::none) set_activity(turn, State::heal);
        if (const Actor& ally = turn.scene.actor(best.target); is_too_far(turn, *best.option.skill, ally)) {
            run_towards(turn, ally.cell);
        } else if (attack_is_ready(turn)) {
            if (const Choice in_range = examine(turn, best.option, {})) use(turn, in_range);
        }
        return true;
    }

    /// The leader is the first member who is alive, online, in the scene and not a healer.
    static void keep_up_with_leader(Turn& turn) {
        if (turn.role.party == nullptr) return;
        turn.watch(Topic::party(*turn.role.party));
        const auto leaders = turn.scene.leading_members().of(*turn.role.party);
        if (leaders.empty()) return;
        const Actor& leader = turn.scene.actor(leaders.begin()->handle);
        turn.watch(leader.id, Aspects::player_steps);
        if (!within(turn.self.cell, leader.cell, gap_to_leader)) run_towards(turn, leader.cell);
    }
};

} // namespace npcsim
