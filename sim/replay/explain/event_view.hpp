#pragma once

#include "replay/recording/log_codec.hpp"

namespace npcsim {

/// Null for nobody.
inline Value id_value(ActorId id) { return id == ActorId::none ? Value() : Value(number_of(id)); }

/// An event as `--events` would name its members, from a recording of any version.
Value show_event(const StoredEvent& event, const StateSchema& schema);
Value show_event(const Event& event, const StateSchema& schema);

/// Whether a shown event happened to this actor, or was done to it.
bool concerns(const Value& event, ActorId id);

/// A shown event in a few words, as seen by one actor: "hits 7 for 25", "is hit by 100 for 25".
std::string event_text(const Value& event, ActorId viewer);

} // namespace npcsim
