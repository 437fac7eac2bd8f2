#pragma once

// Pets and summons with `travels_with_master`, which go along when their player teleports or respawns.

#include "world/scene.hpp"

namespace npcsim {

/// The minions that go along with a master. A dead pet is among them, since it may respawn, but a dead summon is not.
std::vector<ActorHandle> travelling_minions(const Scene& scene, ActorId master);

/// Makes a pet that has just travelled give up what it was doing, and makes its new cell its home.
void settle_in(Scene& scene, ActorHandle pet);

/// Moves a master's living pets to its cell within one scene, and their own pets too.
void bring_pets(Scene& scene, ActorHandle master);

} // namespace npcsim
