#pragma once

// Tells the viewer about actors' roles: the names, hit points and radii, which are settings and not recorded state.

#include "replay/history.hpp"

namespace npcsim {

/// The name to show for an NPC type, a player group or an area.
std::string label_of(const Role& role);

/// Numbers the roles of the actors in a page, so that actors with the same settings share one entry.
class RoleTable {
public:
    explicit RoleTable(const History& history) : history_(history) {}

    /// The index of an actor's role, which is the same in every epoch. Only a dynamic actor needs `spawn_template`.
    std::size_t role_index(ActorId id, Name spawn_template);
    /// For each epoch: its last tick, its roles, and the radius of each skill.
    [[nodiscard]] Value epochs() const;

private:
    [[nodiscard]] Value epoch_tree(const Content& content, Tick until) const;

    const History& history_;
    std::map<const Role*, std::size_t> indexes_;
    std::vector<std::pair<ActorId, Name>> sample_actors_; // an actor of each role
};

} // namespace npcsim
