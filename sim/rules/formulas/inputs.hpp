#pragma once

#include "rules/formulas/context.hpp"

namespace npcsim {

/// Reads a formula's inputs from the scene. For a context with a waiter, each read also sets the watch or the deadline
/// that wakes the waiter when the value changes.
class SceneInputs {
public:
    explicit SceneInputs(const FormulaContext& context) : context_(context), scene_(context.scene) {}

    Real read(FormulaInput input) {
        // The base, keys and stats are most of what damage formulas read.
        if (input.code == index_of(Reads::base)) return context_.base;
        const bool is_slot = input.code == index_of(Reads::slot) ||
                             (input.code == index_of(Reads::defense) && !scene_.content.scales_defense);
        if (is_slot && input.owner <= index_of(Whose::target) && is_unobserved_) {
            const ActorHandle handle = input.owner == index_of(Whose::self) ? context_.self : context_.target;
            return handle != no_actor ? scene_.actor(handle).role->values[input.index] : 0;
        }
        return read_any(input);
    }
    Real call(FormulaInput input, Real radius);
    [[nodiscard]] std::int64_t roll(std::uint32_t place, bool is_in_part, std::int64_t sides) const;
    void compare_clock(Real clock, Real limit);

private:
    Real read_any(FormulaInput input);
    Real read_actor(FormulaInput input, ActorHandle handle);
    [[nodiscard]] Real read_skill(FormulaInput input) const;
    [[nodiscard]] ActorHandle owner_of(FormulaInput input) const;
    [[nodiscard]] Real slot_value(ActorHandle handle, std::uint32_t slot) const;
    [[nodiscard]] Real count_summons(ActorHandle handle) const;
    Real status_value(FormulaInput input, ActorHandle handle);

    /// A clock that counts up from a tick, or down to one. Each stands at 0 on the other side of its tick.
    Real time_since(FormulaInput input, Tick start);
    Real time_until(FormulaInput input, Tick end);

    [[nodiscard]] bool is_other(ActorHandle handle) const;
    void watch(const auto& topic_or_area, Aspects aspects = Aspects::none) const;
    void watch_actor(ActorHandle handle, Aspects aspects = Aspects::none) const;
    void watch_hp(FormulaInput input, ActorHandle handle);
    void watch_hp_up_to(Real value, Real limit);
    void follow_each_tick(ActorHandle handle) const;
    void wake_at(Tick tick) const;

    const FormulaContext& context_;
    Scene& scene_;
    bool is_unobserved_ = context_.waiter.wake == nullptr && !context_.trace;
    int clock_direction_ = 0;            // of the clock that was read last
    ActorHandle compared_hp_ = no_actor; // whose hit points the coming comparison is about
    bool compares_percent_ = false;
};

} // namespace npcsim
