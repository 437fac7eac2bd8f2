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

    /// One try at a walk. It depends only on the map, the NPC and the tick.
    struct Walk {
        Tick next_try;
        Tick step_ready;
        Direction facing = 0;
        Cell to;
        bool is_possible = false;
    };

    static void enter(Turn& turn, Reason) {
        if (turn.own("wander_radius", turn.stats.wander_radius) == 0 || !turn.own("walk_ms", turn.stats.walk)) return;
        Rolls rolls = turn.rolls(Purpose::wander);
        turn.self.due = turn.wake_at(roll_next_try(turn.stats, turn.now + turn.stats.walk.ticks, rolls, turn.trace));
    }

    [[gnu::always_inline]] static void act(Turn& turn) {
        if (!turn.self.due || !turn.reached(turn.self.due)) return;
        const Walk walk = roll_walk(turn.scene.grid, turn.self, turn.now, turn.rolls(Purpose::wander), turn.trace);
        turn.self.due = turn.wake_at(walk.next_try);
        if (!walk.is_possible || leaves_region(turn, walk) || is_rooted(turn)) return;
        turn.self.step_ready = walk.step_ready;
        step_to(turn, walk.to, walk.facing);
    }

    [[gnu::always_inline]] static Walk roll_walk(const Grid& grid, const Actor& self, Tick now, Rolls rolls,
                                                 Trace trace) {
        const Role& role = *self.role;
        const std::size_t choice =
            trace.die("wander direction and length", rolls.index(std::size_t{2} * direction_count));
        const Cell step = steps[choice / 2];
        const std::size_t extra_cells = choice % 2;
        trace.setting(role.definition->key, "stand_ms", role.stats->stand.ms);
        trace.setting(role.definition->key, "walk_ms", role.stats->walk.ms);
        const Tick next_try = roll_next_try(*role.stats, now + role.wander_rest[extra_cells], rolls, trace);

        // For a walk of one cell, the second step has a length of 0. That saves a branch that is hard to predict.
        const Cell first = self.cell + step;
        const int more = static_cast<int>(extra_cells);
        const Cell to = first + cell_at(step.x * more, step.y * more);
        const auto is_near_home = [&](Cell cell) {
            return within(self.home, cell,
                          trace.setting(role.definition->key, "wander_radius", role.stats->wander_radius));
        };
        return {next_try, now + role.wander_walk[extra_cells], static_cast<Direction>(choice / 2), to,
                grid.can_step(self.cell, first) && is_near_home(to) && grid.can_step(first, to) && is_near_home(first)};
    }

private:
    [[gnu::always_inline]] static Tick roll_next_try(const Stats& stats, Tick rested, Rolls& rolls, Trace trace) {
        return rested + stats.walk.ticks * trace.die("missed chances to wander", rolls.failures(missed_chances));
    }

    static bool leaves_region(const Turn& turn, const Walk& walk) {
        if (turn.profile("leash", turn.ai().leash) != Leash::region) return false;
        const Rect region = roam_bounds(turn);
        return !region.contains(turn.self.cell + steps[walk.facing]) || !region.contains(walk.to);
    }
};

} // namespace npcsim
