#pragma once

#include "settings/link/scenario.hpp"

#include <set>

namespace npcsim {

/// Something that can be taken out of a scenario.
struct Piece {
    enum class Kind : std::uint8_t { scene, command, row, actor };
    Kind kind = Kind::row;
    std::string table{};
    std::string name{};       // of the scene or row
    std::uint32_t number = 0; // an actor's id, or a command's index

    auto operator<=>(const Piece&) const = default;
};

/// Lists a scenario's pieces of one kind.
std::vector<Piece> pieces_of(const Scenario& scenario, Piece::Kind kind);

/// A scenario's settings without these pieces, and without the commands and `master` keys that name a removed actor.
/// The remaining actors keep their ids, and so roll the same dice.
Value tree_without(const Scenario& scenario, const std::set<Piece>& gone);

} // namespace npcsim
