#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// What an actor reacts to.
struct Cause {
    ReactsTo what = ReactsTo::hits;
    ActorHandle other = no_actor;
    const Skill* skill = nullptr;
    Name outcome = Name::none;
    std::int64_t damage = 0;
    std::uint8_t depth = 0;
};

/// Rolls the reactions of one of an actor's statuses.
void react_with(Scene& scene, ActorHandle bearer, const StatusInstance& instance, const Cause& cause);

/// Rolls the reactions of all of an actor's statuses.
inline void react(Scene& scene, ActorHandle bearer, const Cause& cause) {
    if (!scene.content.has_reactions) return;
    for (const StatusInstance& instance : scene.optional_state(bearer).statuses) {
        if (instance.until > scene.now) react_with(scene, bearer, instance, cause);
    }
}

} // namespace npcsim
