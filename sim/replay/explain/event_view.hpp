#pragma once

// Turns events into JSON objects and into words, for `explain` and `diff`.

#include "replay/recording/log_codec.hpp"

namespace npcsim {

/// An actor's id as a JSON value. `ActorId::none` gives null.
inline Value id_value(ActorId id) { return id == ActorId::none ? Value() : Value(number_of(id)); }

/// An event as an object with the members that `--events` gives it. The event may come from a recording of any version.
Value show_event(const StoredEvent& event, const StateSchema& schema);
Value show_event(const Event& event, const StateSchema& schema);

bool is_meter_note(const Value& event);

/// Whether an event from `show_event` is this actor's own, or has this actor as its target.
bool concerns(const Value& event, ActorId id);

/// An event from `show_event` in a few words, from one actor's side: "hits 7 for 25", "is hit by 100 for 25".
std::string event_text(const Value& event, ActorId viewer);

} // namespace npcsim
