#pragma once

#include "replay/recording/recording.hpp"

namespace npcsim {

/// A tick in which something happened to an actor.
struct ExplainedTick {
    Tick tick;
    std::vector<std::string> lines; // each decision, with the rule and the numbers behind it
    std::vector<Value> events;
    std::vector<Fact> facts;
    /// As it decided, most hated first: `{id, hate}`. Only for a moment with a change of state or target.
    Value::List hate;
};

struct Explanation {
    /// "npc.1001", "players.raid". Empty if it never appears.
    std::string role;
    /// From this tick on this build does not reproduce the recording, so the moments have no numbers.
    Tick unexplained_from;
};

/// Tells an actor's story from `first` to `last`. Its steps are left out, but for those of the tick `in_full`.
Explanation explain_actor(Recording& recording, ActorId id, Tick first, Tick last, Tick in_full,
                          const std::function<void(const ExplainedTick&)>& tell);

} // namespace npcsim
