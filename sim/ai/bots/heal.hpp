#pragma once

#include "ai/attacking.hpp"
#include "ai/bots/chores.hpp"
#include "ai/bots/habits.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "rules/skills.hpp"

namespace npcsim {

/// Aids the weakest ally in sight. Otherwise it fights if it can, and keeps up with its party.
struct Heal {
    static constexpr Behavior behavior = Behavior::heal;
    static constexpr int gap_to_leader = 5;

    static void play(Turn& turn) {
        if (tend(turn) || join_party(turn) || keep_fighting(turn) || fight_back(turn) || rest(turn)) return;
        take_up(turn, State::stand);
        keep_up_with_leader(turn);
    }

private:
    static Slot patient_for(const Turn& turn, const Skill& skill) {
        if (!skill.is_aid()) return no_slot;
        return skill.target == SkillTarget::self
                   ? beneficiary(turn, skill)
                   : weakest_ally(turn.scene, turn.slot, skill,
                                  std::max(turn.stats.alert_radius, turn.role.range_of(skill)));
    }

    /// Of the skills that are needed, one that is ready, and of those the biggest heal.
    static bool tend(Turn& turn) {
        const Skill* best = nullptr;
        const auto worth = [&](const Skill& skill) { return std::pair(skill_is_ready(turn, skill), skill.heal); };
        for (const Skill* skill : turn.role.skills) {
            const bool can_wait = skill->heal == 0 && !skill_is_ready(turn, *skill);
            if (!can_wait && (best == nullptr || worth(*skill) > worth(*best)) && patient_for(turn, *skill) != no_slot)
                best = skill;
        }
        if (!has_reacted(turn, best != nullptr)) return best != nullptr;
        if (turn.self.target == ActorId::none) take_up(turn, State::heal);
        const Slot patient = patient_for(turn, *best);
        const Cell cell = turn.scene.actor(patient).cell;
        const bool is_near = reaches(turn.self, turn.scene.actor(patient), turn.role.range_of(*best));
        if (!is_near && can_reach(turn.scene, turn.self, cell)) run_towards(turn, cell);
        else if (attack_is_ready(turn) && skill_is_ready(turn, *best) && beneficiary(turn, *best) != no_slot)
            use_on(turn, *best, no_slot);
        return true;
    }

    static void keep_up_with_leader(Turn& turn) {
        if (turn.role.party == nullptr) return;
        for (const ActorId id : turn.role.party->members) {
            const Slot slot = turn.scene.find(id);
            if (slot == no_slot || !turn.scene.actor(slot).present() ||
                turn.scene.actor(slot).role->players->behavior == behavior)
                continue;
            if (!within(turn.self.cell, turn.scene.actor(slot).cell, gap_to_leader))
                run_towards(turn, turn.scene.actor(slot).cell);
            return;
        }
    }
};

} // namespace npcsim
