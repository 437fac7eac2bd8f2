#pragma once

// The bytes of `Simulation::save`. docs/embedding.md describes them.

#include "engine/world.hpp"
#include "replay/state/state_schema.hpp"
#include "settings/link/scenario.hpp"

namespace npcsim {

/// `commands` are those that wait for the next tick.
std::string save_world(const Scenario& scenario, const World& world, Value::List commands);

/// Whatever is wrong with the bytes throws InputError.
class SavedWorld {
public:
    explicit SavedWorld(std::string_view bytes);

    [[nodiscard]] Scenario scenario() const;
    /// `world` is new, and of `scenario`'s content.
    void restore(World& world) const;
    [[nodiscard]] const Value::List& commands() const { return head_["commands"].list(); }

private:
    Value head_;
    std::string snapshot_;
    MapSet maps_;
};

} // namespace npcsim
