#pragma once

#include "replay/history.hpp"

namespace npcsim {

/// An NPC type's name, or a group's.
std::string label_of(const Role& role);

/// What the actors of a film are: the names, hit points and radii that their state does not hold.
class RoleTable {
public:
    explicit RoleTable(const History& history) : history_(history) {}

    /// Its place in each era's roles. `spawn_template` is for an actor that was made during the run.
    std::size_t place_of(ActorId id, Name spawn_template);
    /// For each era: its last tick, its roles, and the radius of each skill.
    [[nodiscard]] Value epochs() const;

private:
    [[nodiscard]] Value epoch_tree(const Content& content, Tick until) const;

    const History& history_;
    std::map<const Role*, std::size_t> places_;
    std::vector<std::pair<ActorId, Name>> examples_; // an actor of each role
};

} // namespace npcsim
