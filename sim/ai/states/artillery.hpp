#pragma once

#include "ai/attacking.hpp"
#include "rules/artillery.hpp"

namespace npcsim {

/// A gun's only state: it shells, whether or not anybody is there.
struct Artillery : StatePart {
    static constexpr State state = State::artillery;

    static void act(Turn& turn) {
        if (!attack_is_ready(turn)) return;
        const Skill* skill = turn.role.skills.empty() ? &turn.scene.content.plain_blow : random_skill(turn, no_slot);
        if (skill == nullptr) return;
        if (skill->is_aid()) return use_on(turn, *skill, no_slot);
        begin_attack(turn, *skill);
        Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::aim, turn.details().attack_number());
        turn.edit_details().aim = aim(turn.scene, turn.self, turn.role.range_of(*skill), rolls);
        launch(turn, *skill, turn.details().aim, no_slot);
    }
};

} // namespace npcsim
