#pragma once

#include "replay/recording/recording.hpp"

namespace npcsim {

/// Simulates a history, and checks every tick's hash against a recording. Returns the first tick that differs or that
/// only one of the two has, and nothing if they agree.
std::optional<Tick> first_mismatch(Recording& recording, const History& history, WorldOptions options);

} // namespace npcsim
