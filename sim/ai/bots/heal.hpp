#pragma once

#include "ai/attacking.hpp"
#include "ai/bots/between_fights.hpp"
#include "ai/bots/fighting.hpp"
#include "ai/support.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// A bot that supports the weakest ally in sight. Otherwise it fights if it can, and keeps up with its party.
struct Heal {
    static constexpr Behavior behavior = Behavior::heal;
    static constexpr int gap_to_leader = 5;

    static void play(Turn& turn) {
        if (support_ally(turn) || join_party(turn) || keep_fighting(turn) || fight_back(turn) || rest(turn)) return;
        set_activity(turn, State::stand);
        keep_up_with_leader(turn);
    }

private:
    static ActorHandle ally_to_support(Turn& turn, const Skill& skill) {
        if (!skill.is_support()) return no_actor;
        return skill.target == SkillTarget::self
                   ? support_target(turn, skill)
                   : weakest_ally(turn, skill, std::max(turn.stats.alert_radius, turn.role.range_of(skill)));
    }

    /// Among the support skills that an ally needs, prefers one that is ready, and then the biggest heal.
    static bool support_ally(Turn& turn) {
        const Skill* best = nullptr;
        const auto worth = [&](const Skill& skill) { return std::pair(skill_is_ready(turn, skill), skill.heal); };
        for (const Skill* skill : turn.role.skills) {
            const bool can_wait = skill->heal == 0 && !skill_is_ready(turn, *skill);
            if (!can_wait && (best == nullptr || worth(*skill) > worth(*best)) &&
                ally_to_support(turn, *skill) != no_actor)
                best = skill;
        }
        if (!has_reacted(turn, best != nullptr)) return best != nullptr;
        if (turn.self.target == ActorId::none) set_activity(turn, State::heal);
        const ActorHandle ally = ally_to_support(turn, *best);
        const Cell cell = turn.scene.actor(ally).cell;
        const bool is_near = reaches(turn.self, turn.scene.actor(ally), turn.role.range_of(*best));
        if (!is_near && can_reach(turn.scene, turn.self, cell)) run_towards(turn, cell);
        else if (attack_is_ready(turn) && skill_is_ready(turn, *best) && support_target(turn, *best) != no_actor)
            use_on(turn, *best, no_actor);
        return true;
    }

    /// The leader is the first member who is alive, online, in the scene and not a healer.
    static void keep_up_with_leader(Turn& turn) {
        if (turn.role.party == nullptr) return;
        turn.watch(Topic::party(*turn.role.party));
        const auto leaders = turn.scene.leading_members().of(*turn.role.party);
        if (leaders.empty()) return;
        const Actor& leader = turn.scene.actor(leaders.begin()->handle);
        turn.watch(leader.id);
        if (!within(turn.self.cell, leader.cell, gap_to_leader)) run_towards(turn, leader.cell);
    }
};

} // namespace npcsim
