#pragma once

// The state of an actor's thinking, flinching and slow steps.

#include "core/record_kind.hpp"
#include "core/time.hpp"
#include "space/cell.hpp"

namespace npcsim {

struct Pacing {
    static constexpr RecordKind record_kind = RecordKind::pacing;

    Tick born;       // kept only for an actor that thinks, flinches or tries its skills by the clock
    Tick held_until; // the end of the latest hold, by a flinch or by an attack
    /// With `rules.steps = "arrive_at_end"`: the first and the last tick of the latest step, and where it leads.
    Tick step_began;
    Tick step_ends;
    Cell step_from;
    Cell step_to;
    std::int32_t steps = 0; // taken since the priority list was last tried for `skill_every_steps`

    static void fields(auto& self, auto&& field) {
        field(0, "born", self.born);
        field(1, "held_until", self.held_until);
        field(2, "step_began", self.step_began);
        field(3, "step_ends", self.step_ends);
        field(4, "step_from_x", self.step_from.x);
        field(5, "step_from_y", self.step_from.y);
        field(6, "step_to_x", self.step_to.x);
        field(7, "step_to_y", self.step_to.y);
        field(8, "steps_since_try", self.steps);
    }
};

} // namespace npcsim
