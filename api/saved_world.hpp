#pragma once

// Writes and reads the bytes of `Simulation::save`. docs/embedding.md describes them.

#include "engine/world.hpp"
#include "replay/state/state_schema.hpp"
#include "settings/link/scenario.hpp"

namespace npcsim {

/// `commands` are those that wait for the next tick.
std::string save_world(const Scenario& scenario, const World& world, Value::List commands);

/// A saved world, opened for reading. Every method throws InputError if the bytes are damaged.
class SavedWorld {
public:
    explicit SavedWorld(std::string_view bytes);

    [[nodiscard]] Scenario scenario() const;
    /// Restores the state into `world`, which must be new and have the content of `scenario()`.
    void restore(World& world) const;
    [[nodiscard]] const Value::List& commands() const { return head_["commands"].list(); }

private:
    Value head_;
    std::string snapshot_;
    MapSet maps_;
};

} // namespace npcsim
