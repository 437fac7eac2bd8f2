#pragma once

#include "core/trace.hpp"
#include "settings/schema/settings.hpp"
#include "world/actor.hpp"

namespace npcsim {

/// Puts into words why an actor did what it did in one tick.
struct DecisionReasons {
    const Settings& settings;
    const Role& role;
    const Actor& before;
    const Actor& after;
    const std::vector<Fact>& facts;

    /// The rule and the numbers behind `event`, such as "8 cells from home, pursue_radius 8". Empty if there is nothing
    /// to add. `all` holds all of the actor's events in this tick.
    [[nodiscard]] std::string of(const Value& event, const std::vector<Value>& all) const;
    /// Describes the actor's change of target, such as "takes 7 as its target: by hate".
    [[nodiscard]] std::string of_target() const;

private:
    [[nodiscard]] std::string of_transition(const std::string& reason) const;
    [[nodiscard]] std::string of_hit() const;
    [[nodiscard]] std::string of_aim() const;
    [[nodiscard]] std::string of_fizzle(const std::string& reason) const;
    /// Returns "KEY VALUE" for a setting of the actor's NPC type or AI profile.
    [[nodiscard]] std::string setting(std::string_view key) const;
    [[nodiscard]] const Fact* fact(std::string_view name) const;
};

/// The facts of some kinds that are whole lines of text, in order and each once.
std::vector<std::string> lines_of(const std::vector<Fact>& facts, std::initializer_list<Fact::Kind> kinds);

} // namespace npcsim
