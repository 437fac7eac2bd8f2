#pragma once

// The effects that a status has after each period, and which source each pulse comes from.
//
// An actor has one instance of a status, however many sources have applied it. The instance names the latest source,
// and a `StatusShare` keeps the stacks or the time of each earlier one.

#include "world/scene.hpp"

#include <functional>

namespace npcsim {

/// Records who has just applied a status, which was `before` until then. At `max_stacks` the oldest stack makes room.
void set_latest_source(OptionalState& bearer, const Status& status, const StatusInstance& before, EffectSource source,
                       std::uint32_t added_stacks);

/// Queues the pulses that are due, and returns the tick of the next pulse, or `never`.
Tick run_pulses(Scene& scene, ActorHandle bearer, const StatusInstance& instance);

/// Removes the shares whose time or whose status has ended. Returns when the next share ends, or `never`.
Tick expire_shares(OptionalState& bearer, Tick now);

/// Takes the stacks and the time of some sources out of an actor's periodic statuses.
void remove_sources(Scene& scene, ActorHandle bearer, const std::function<bool(ActorId)>& is_removed);

/// Notes in an actor's periodic statuses that a source has respawned.
void mark_source_as_past(Scene& scene, ActorHandle bearer, ActorId source);

/// When the last of a source's periodic statuses on an actor ends. Unset if there is none.
Tick end_of_statuses_from(const Scene& scene, ActorHandle bearer, ActorId source);

} // namespace npcsim
