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
    std::uint32_t number = 0; // an actor's id, or a command's place

    auto operator<=>(const Piece&) const = default;
};

/// The pieces of one kind. Actors that are left keep their ids, and so their dice.
std::vector<Piece> pieces_of(const Scenario& scenario, Piece::Kind kind);

/// The tree of a scenario without these pieces, nor the commands and ties that name an actor which is gone.
Value tree_without(const Scenario& scenario, const std::set<Piece>& gone);

} // namespace npcsim
