#pragma once

// A fast path for the commonest visits: an actor walks on, or waits for its next attack, and changes no plan.
//
// The invariant: a routine visit leaves the same state and the same step as `decide` would. It writes only the actor's
// own timers and path, and reads nothing that another actor's decision writes. So routine visits may come in any order
// and on any threads. The schedule `poll` makes none, so `--paranoid` checks them.

#include "world/scene.hpp"

namespace npcsim {

/// Whether the rules of this content leave any visit routine.
inline bool allows_routine_visits(const Content& content) {
    return !content.paces_steps && !content.rules.exact_timers && !content.times_fights;
}

inline constexpr Tick not_routine{};

/// Returns the actor's next deadline, as `decide` does. Or else it does nothing, and returns `not_routine`.
Tick try_routine_visit(Scene& scene, ActorHandle handle, Walks& walks);

} // namespace npcsim
