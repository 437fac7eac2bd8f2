#pragma once

#include "ai/attacking.hpp"
#include "rules/artillery.hpp"

namespace npcsim {

/// A gun's only state. The gun fires shells whether or not anybody is there.
struct Artillery : BaseState {
    static constexpr State state = State::artillery;

    static void act(Turn& turn) {
        if (!attack_is_ready(turn)) return;
        const Skill* skill = turn.role.skills.empty() ? &turn.scene.content.basic_attack : random_skill(turn, no_actor);
        if (skill == nullptr) return;
        if (skill->is_support()) return use_on(turn, *skill, no_actor);
        begin_attack(turn, *skill);
        Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::aim, turn.cold_state().attack_number());
        turn.edit_cold_state().aim = aim(turn.scene, turn.self, turn.role.range_of(*skill), rolls);
        launch(turn, *skill, turn.cold_state().aim, no_actor);
    }
};

} // namespace npcsim
