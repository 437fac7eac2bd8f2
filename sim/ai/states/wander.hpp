#pragma once

#include "ai/npc/engagement.hpp"
#include "ai/npc/leash.hpp"
#include "ai/walking.hpp"

namespace npcsim {

/// Now and then the NPC walks one or two cells in a random direction. `due` is the next time that its move timer fires
/// and the chance to wander comes up. The failed chances in between are drawn all at once, so they cost no visits.
struct Wander : PeaceState {
    static constexpr State state = State::wander;
    static constexpr FailureRun missed_chances{11, 101};

    static void enter(Turn& turn, Reason) {
        if (turn.own("wander_radius", turn.stats.wander_radius) == 0 || !turn.own("walk_ms", turn.stats.walk)) return;
        Rolls rolls = turn.rolls(Purpose::wander);
        wait(turn, turn.stats.walk.ticks, rolls);
    }

    [[gnu::always_inline]] static void act(Turn& turn) {
        if (!turn.self.due || !turn.reached(turn.self.due)) return;
        Rolls rolls = turn.rolls(Purpose::wander);
        const std::size_t choice =
            turn.trace.die("wander direction and length", rolls.index(std::size_t{2} * direction_count));
        const Cell step = steps[choice / 2];
        const std::size_t extra_cells = choice % 2;
        turn.own("stand_ms", turn.stats.stand);
        wait(turn, turn.role.wander_rest[extra_cells], rolls);

        Cell cell = turn.self.cell;
        for (std::size_t i = 0; i <= extra_cells; ++i) {
            if (!may_step(turn, cell, cell + step)) return;
            cell = cell + step;
        }
        if (is_rooted(turn)) return;
        turn.self.step_ready = turn.now + turn.role.wander_walk[extra_cells];
        step_to(turn, cell, static_cast<Direction>(choice / 2));
    }

private:
    static void wait(Turn& turn, Ticks rest, Rolls& rolls) {
        const std::uint32_t missed = turn.trace.die("missed chances to wander", rolls.failures(missed_chances));
        turn.self.due = turn.wake_at(turn.now + rest + turn.own("walk_ms", turn.stats.walk).ticks * missed);
    }

    static bool may_step(const Turn& turn, Cell from, Cell to) {
        return turn.scene.grid.can_step(from, to) &&
               within(turn.self.home, to, turn.own("wander_radius", turn.stats.wander_radius)) &&
               (turn.profile("leash", turn.ai().leash) != Leash::region || roam_bounds(turn).contains(to));
    }
};

} // namespace npcsim
