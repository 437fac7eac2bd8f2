#pragma once

#include "ai/attacking.hpp"
#include "rules/artillery.hpp"
#include "rules/combat.hpp"

namespace npcsim {

/// A gun's only state: it shells, whether or not anybody is there.
struct Artillery : StatePart {
    static constexpr State state = State::artillery;

    static void act(Turn& turn) {
        if (!attack_is_ready(turn)) return;
        const Skill* skill =
            turn.role.skills.empty() ? &turn.scene.content.plain_blow : random_skill(turn, turn.self.cell);
        if (skill == nullptr) return;
        begin_attack(turn, *skill);
        Rolls rolls = turn.scene.dice.rolls(turn.self.id, Purpose::aim, turn.details().attack_number());
        const Cell cell = aim(turn.scene, turn.self, turn.role.range_of(*skill), rolls);
        turn.edit_details().aim = cell;
        const bool hits = blast(turn.scene, turn.slot, cell, *skill);
        turn.scene.emit(turn.self, {.kind = EventKind::shell, .cell = cell, .name = skill->name, .flag = hits});
    }
};

} // namespace npcsim
