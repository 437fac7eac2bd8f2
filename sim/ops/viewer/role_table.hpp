#pragma once

// Tells the viewer about roles and skills: the names, hit points and ranges, which are settings and not recorded state.

#include "replay/history.hpp"

namespace npcsim {

/// The name to show for an NPC type, a player group or an area.
std::string label_of(const Role& role);

/// Numbers the roles of the actors in a page, so that actors with the same settings share one entry.
class RoleTable {
public:
    explicit RoleTable(const History& history) : history_(history) {}

    /// The index of an actor's role, which is the same in every epoch. `identity` has a dynamic actor's spawn template,
    /// and what triggers have changed.
    std::size_t role_index(ActorId id, const Identity& identity);
    /// For each epoch: its last tick, its roles, its skills and its harmful statuses.
    [[nodiscard]] Value epochs() const;

private:
    /// A spawn's role, the actor's id if it needs its own entry, and the changed profile, kind and script.
    using Key = std::tuple<const Role*, ActorId, Name, Name, Name>;

    [[nodiscard]] Value epoch_tree(const Content& content, Tick until) const;

    const History& history_;
    std::map<Key, std::size_t> indexes_;
    std::vector<std::pair<ActorId, Identity>> sample_actors_; // an actor of each role
};

} // namespace npcsim
