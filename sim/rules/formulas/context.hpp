#pragma once

// Works out the formulas of skills, statuses and priority lists against a scene.

#include "world/scene.hpp"

namespace npcsim {

/// Picks the dice of one use of a skill on one target.
struct DiceKey {
    ActorId roller = ActorId::none;
    std::uint64_t occasion = 0;
    std::uint32_t victim = 0; // gives each victim of a blast separate dice
    std::uint32_t effect = 0; // see `Effect::dice_key`

    /// The dice that all effects of the use share.
    [[nodiscard]] Rolls shared_rolls(const Scene& scene, Purpose purpose) const {
        return scene.dice.rolls(roller, purpose, occasion).about(victim);
    }
    [[nodiscard]] Rolls rolls(const Scene& scene, Purpose purpose) const {
        return effect == 0 ? shared_rolls(scene, purpose) : shared_rolls(scene, purpose).about(effect);
    }
};

/// The dice of an actor's latest attack.
inline DiceKey attack_dice(const Scene& scene, ActorHandle handle) {
    return {scene.actor(handle).id, scene.cold_state(handle).attack_number()};
}
/// Fresh dice for something that one of an actor's statuses does.
DiceKey next_status_dice(Scene& scene, ActorHandle bearer);

/// An actor or a trigger that must be woken as soon as a formula's result may change.
struct Waiter {
    Watcher watcher;
    Tick* wake = nullptr; // null if nobody waits
};

/// What the names in a formula refer to. The values of an actor that is not there are all 0.
struct FormulaContext {
    Scene& scene;
    ActorHandle self = no_actor;
    ActorHandle target = no_actor;
    const Skill* skill = nullptr;
    DiceKey dice{};
    Trace trace{};
    Waiter waiter{};
    ActorHandle source = no_actor; // of the status whose formula this is
    Name outcome = Name::none;     // none counts as 'hit'
    bool uses_means = false;       // each die shows its mean, for an estimate
    Real base = 0;
    std::int64_t damage = 0;

    /// Returns a key's value, and reports the key to the trace. A formula without a value stops the run.
    template <class Number> [[nodiscard]] Number operator()(const BasicAmount<Number>& amount) const {
        if (trace) [[unlikely]]
            report(amount.row, amount.key, static_cast<std::int64_t>(amount.constant));
        return unreported(amount);
    }
    [[nodiscard]] Real unreported(const RealAmount& amount) const {
        return amount.formula == nullptr ? amount.constant : evaluate(*amount.formula);
    }
    [[nodiscard]] std::int32_t unreported(const Amount& amount) const {
        if (amount.formula == nullptr) [[likely]]
            return amount.constant;
        return static_cast<std::int32_t>(to_whole(evaluate(*amount.formula), amount.range.min, amount.range.max));
    }
    [[nodiscard]] std::int32_t value_or(const std::optional<Amount>& amount, std::int32_t otherwise) const {
        return amount ? (*this)(*amount) : otherwise;
    }
    [[nodiscard]] Period period(const Amount& amount) const {
        const std::int32_t ms = (*this)(amount);
        return {ms, amount.formula == nullptr ? amount.ticks : scene.content.ticks(Millis{ms})};
    }

    /// An unset condition holds.
    [[nodiscard]] bool holds(const std::optional<RealAmount>& condition) const {
        return !condition || (*this)(*condition) != 0;
    }
    /// Rolls a percentage. `place` keeps the die apart from the others of this use.
    [[nodiscard]] bool rolls_under(Real percent, Name place, const char* what) const;

    [[nodiscard]] Real evaluate(const Formula& formula) const;

private:
    [[gnu::cold]] void report(const Definition* row, const char* key, std::int64_t value) const;
};

} // namespace npcsim
