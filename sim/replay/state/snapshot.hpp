#pragma once

// Saves and restores a world's state. Recordings, branches, saved worlds and `--paranoid` all use these snapshots.

#include "engine/world.hpp"
#include "replay/recording/chunk_file.hpp"
#include "replay/state/state_schema.hpp"

namespace npcsim {

/// Encodes the world's whole state.
Payload save_snapshot(const World& world, const StateSchema& schema);

/// Starts a new world at a snapshot that was saved at `tick` under `schema`. Throws InputError.
void restore_snapshot(World& world, Tick tick, const std::string& snapshot, const StateSchema& schema);

} // namespace npcsim
