#include "ai/leash.hpp"

namespace npcsim {
namespace {

/// How far beyond its region a chase may go.
constexpr int region_margin = 10;

bool uses_anchor(const Profile& ai) { return ai.leash == Leash::engage || ai.travels(); }

/// A summon's mould has no rectangle, so its leash is the usual one.
bool is_bound_by_region(const Turn& turn) {
    return turn.profile("leash", turn.ai().leash) == Leash::region && turn.details().spawn->skill == nullptr;
}

} // namespace

void drop_anchor(Turn& turn) {
    if (!uses_anchor(turn.ai()) || turn.extras().tactics.anchored) return;
    Tactics& tactics = turn.edit_extras().tactics;
    tactics.anchored = true;
    tactics.anchor = turn.self.cell;
}

bool is_at_end_of_leash(const Turn& turn) {
    const Actor& self = turn.self;
    if (is_bound_by_region(turn)) {
        const Rect& region = turn.details().spawn->region;
        const Cell gap = self.cell - region.clamp(self.cell);
        return turn.trace.number("cells outside its region", std::max(std::abs(gap.x), std::abs(gap.y))) >
               region_margin;
    }
    const bool anchored = self.extras != 0 && turn.extras().tactics.anchored;
    const Cell centre = anchored ? turn.extras().tactics.anchor : self.home;
    if (turn.trace)
        turn.trace.number(anchored ? "cells from where the fight began" : "cells from home",
                          distance(self.cell, centre));
    const int leash = std::max(turn.own("pursue_radius", turn.npc().pursue_radius), 1);
    return !within(self.cell, centre, leash - 1);
}

bool is_worth_chasing(const Turn& turn, Cell cell) {
    if (is_bound_by_region(turn)) return turn.details().spawn->region.grown(region_margin).contains(cell);
    return within(turn.self.cell, cell, turn.own("pursue_radius", turn.npc().pursue_radius));
}

Rect pasture(const Turn& turn) {
    const Rect map = turn.scene.grid.bounds();
    return is_bound_by_region(turn) ? turn.details().spawn->region.cut_to(map) : map;
}

Cell place_to_return_to(const Turn& turn) {
    if (!turn.ai().travels()) return turn.self.home;
    return turn.extras().tactics.anchored ? turn.extras().tactics.anchor : turn.self.cell;
}

} // namespace npcsim
