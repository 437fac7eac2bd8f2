#pragma once

// Spreads the routine visits of one crowded scene, and the steps that come of them, over several threads.
//
// The invariant: the result is that of visiting the actors one by one, by id. Routine visits may come in any order (see
// ai/routine.hpp), so they go first, and all other visits follow on one thread. Steps may be applied in any order too,
// unless somebody lists their events.

#include "engine/parked_wanderers.hpp"

namespace npcsim {

class Crowd {
public:
    /// Makes those of `visits` that are routine, in so many parts, and returns the others.
    std::span<const ActorHandle> make_routine_visits(Scene& scene, std::span<const ActorHandle> visits,
                                                     std::size_t parts, EventSchedule& schedule,
                                                     const ParkedWanderers& parked, const ForEach& for_each);

    [[nodiscard]] bool has_steps() const { return parts_in_use_ > 0; }
    /// Applies those steps of the routine visits that concern nobody else, and adds the others to the scene's.
    void apply_steps(Scene& scene, const ForEach& for_each);

private:
    struct alignas(64) Part {
        Walks walks;
        std::vector<ActorHandle> other_visits;
        std::vector<std::pair<ActorHandle, Tick>> new_deadlines;
        std::vector<ActorHandle> moved;
    };

    std::vector<Part> parts_;
    std::size_t parts_in_use_ = 0;
    std::vector<ActorHandle> other_visits_;
};

} // namespace npcsim
