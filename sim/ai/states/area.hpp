#pragma once

#include "ai/turn.hpp"
#include "rules/skills/skills.hpp"

namespace npcsim {

/// An area's only state. The area hits once for each whole second of its life, and is then removed. It is removed
/// early if its caster leaves: see rules/death/lasting_effects.hpp.
struct Area : BaseState {
    static constexpr State state = State::area;

    static void act(Turn& turn) {
        const Identity& identity = turn.optional_state().identity;
        if (identity.despawned) {
            turn.scene.intents.removals.insert(turn.handle);
            return;
        }
        const Warmup& warmup = turn.optional_state().warmup;
        const std::int64_t life_ms = turn.trace.setting(turn.scene.content.skill_named(warmup.skill).key,
                                                        "area.life_ms", warmup.life_ms(*turn.role.area));
        while (true) {
            const std::int64_t next_ms = (turn.cold_state().attacks + std::int64_t{1}) * 1000;
            if (next_ms > life_ms || !turn.reached(turn.self.since + turn.scene.content.ticks(Millis{next_ms}))) break;
            ++turn.edit_cold_state().attacks;
            const ActorHandle caster = turn.scene.find(identity.master);
            if (caster != no_actor && !turn.scene.actor(caster).offline &&
                (identity.past_life || !turn.scene.actor(caster).immune))
                pulse_area(turn.scene, turn.handle, caster);
        }
        if (turn.reached(turn.self.since + turn.scene.content.ticks(Millis{life_ms})))
            turn.scene.intents.removals.insert(turn.handle);
    }
};

} // namespace npcsim
