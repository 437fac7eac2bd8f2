#pragma once

// Explains one actor's decisions in a recording, by simulating the run again with a tracer on that actor.

#include "replay/recording/recording.hpp"

namespace npcsim {

/// A tick in which something happened to an actor.
struct ExplainedTick {
    Tick tick;
    std::vector<std::string> lines; // each decision, with the rule and the numbers behind it
    std::vector<Value> events;
    std::vector<Fact> facts;
    /// The actor's hate list before the tick, as `{id, hate}` with the most hated first. It is filled in only for a
    /// tick with a change of state or target, and for the tick that is shown in full.
    Value::List hate;
};

struct Explanation {
    /// The actor's role, such as "npc.1001" or "players.raid". Empty if the actor never appears.
    std::string role;
    /// From this tick on, this build does not reproduce the recording, so the events come without their numbers.
    Tick unexplained_from;
};

/// Calls `report` for each tick from `first` to `last` in which something happened to the actor. Moves are left out,
/// except in the tick `in_full`.
Explanation explain_actor(Recording& recording, ActorId id, Tick first, Tick last, Tick in_full,
                          const std::function<void(const ExplainedTick&)>& report);

} // namespace npcsim
