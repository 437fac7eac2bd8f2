#pragma once

#include "content/content.hpp"
#include "world/optional_state.hpp"

#include <memory>

namespace npcsim {

/// The roles of the actors whose statuses have modifiers. Such an actor has a copy of its role with other numbers, so
/// no rule needs to know of modifiers. All of this follows from the statuses, and a restore rebuilds it.
class ModifiedRoles {
public:
    /// Returns `base` itself if no modifier is active in tick `now`. Throws FormulaFault.
    const Role& role_for(const Content& content, const Role& base, ActorHandle handle, const OptionalState& state,
                         Tick now);

    /// Modifiers end before anybody decides in a tick, so that all actors see the same numbers.
    [[nodiscard]] bool has_ended(Tick now) const { return !ends_.empty() && ends_.front().first <= now; }
    [[nodiscard]] Tick next_end() const { return ends_.empty() ? never : ends_.front().first; }
    /// Returns an actor whose modifiers may have ended, if `has_ended`. The handle may be out of use by now.
    ActorHandle take_ended();

    /// Keeps the memory.
    void clear();

private:
    struct Copy {
        Role role;
        Stats stats;
        std::vector<Real> values;
        Tick next_end; // the latest entry for this actor in `ends_`, if it is still there
    };

    /// Fills `adjustments_`, and returns when the first of the statuses ends. Unset if there are none.
    Tick gather(const Content& content, const OptionalState& state, Tick now);

    std::vector<std::unique_ptr<Copy>> copies_;      // by handle
    std::vector<std::pair<Tick, ActorHandle>> ends_; // a heap
    std::vector<Adjustment> adjustments_;            // scratch, by slot
};

} // namespace npcsim
