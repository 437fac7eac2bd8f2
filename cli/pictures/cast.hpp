#pragma once

#include "replay/history.hpp"

namespace npcsim::cli {

/// An NPC type's name, or a group's.
std::string label_of(const Role& role);

/// What the actors of a film are: the names, hit points and radii that their state does not hold.
class Cast {
public:
    explicit Cast(const History& history) : history_(history) {}

    /// Its place in each era's roles. `mould` is for an actor that was made during the run.
    std::size_t place_of(ActorId id, Name mould);
    /// For each era: its last tick, its roles, and the radius of each skill.
    [[nodiscard]] Value eras() const;

private:
    [[nodiscard]] Value era_tree(const Content& content, Tick until) const;

    const History& history_;
    std::map<const Role*, std::size_t> places_;
    std::vector<std::pair<ActorId, Name>> examples_; // an actor of each role
};

} // namespace npcsim::cli
