#include "rules/effects/displacement.hpp"

#include "rules/death/life.hpp"
#include "rules/formulas/context.hpp"
#include "rules/hate/threat.hpp"

namespace npcsim {
namespace {

/// Goes cell by cell along the line through `start` in the direction `way`, until a wall or the map's edge is in the
/// way.
Cell slide(const Grid& grid, Cell start, Cell way, int cells) {
    const int length = std::max(std::abs(way.x), std::abs(way.y));
    const auto rounded = [&](int part, int step) { return (2 * part * step + sign(part) * length) / (2 * length); };
    Cell here = start;
    for (int step = 1; length > 0 && step <= cells; ++step) {
        const Cell next = start + cell_at(rounded(way.x, step), rounded(way.y, step));
        if (!grid.bounds().contains(next) || !grid.can_step(here, next)) break;
        here = next;
    }
    return here;
}

Cell destination_of(Scene& scene, const Impact& impact) {
    const Actor& actor = scene.actor(impact.receiver);
    const auto cells = static_cast<int>(std::clamp<std::int64_t>(impact.amount, 0, max_radius));
    const Cell other = scene.grid.bounds().clamp(impact.cell);
    const Cell away = actor.cell - other;
    if (impact.effect->is(EffectAction::push))
        return slide(scene.grid, actor.cell, away != Cell{} ? away : steps[turned(actor.facing, 4)], cells);
    // A pull ends beside the other party.
    if (impact.effect->is(EffectAction::pull))
        return slide(scene.grid, actor.cell, Cell{} - away,
                     std::min(cells, std::max(std::abs(away.x), std::abs(away.y)) - 1));
    if (!impact.effect->cells) return open_cell_near(scene, other);
    Rolls rolls = next_status_dice(scene, impact.receiver).rolls(scene, Purpose::spawn_cell);
    return scene.grid.random_open(Rect::around(actor.cell, cells, cells).cut_to(scene.grid.bounds()), rolls);
}

} // namespace

void apply_displacement(Scene& scene, const Impact& impact) {
    const Actor& actor = scene.actor(impact.receiver);
    if (!actor.present() || actor.role->noncombatant || actor.role->shells ||
        scene.actor(impact.source).state == State::none)
        return;
    if (actor.role->loadout->is_immune_to(impact.effect->tag)) return;
    provoke(scene, impact);
    const Cell to = destination_of(scene, impact);
    if (to == actor.cell) return;
    // The goal of an idle walk may be out of reach from the new cell.
    if (actor.state == State::roam || actor.state == State::npc_roam) scene.edit_cold_state(impact.receiver).aim = to;
    scene.wake(impact.receiver);
    relocate(scene, impact.receiver, to);
}

} // namespace npcsim
