#pragma once

// An actor's numbers as formulas and modifiers see them.
//
// Every number has a slot: first the keys of `Stats`, then the game's own stats, and then the size of each resource.

#include "content/skill.hpp"
#include "content/stats.hpp"

namespace npcsim {

struct Slot {
    std::string text; // "attack_max", "crit", "max_mana"
    std::string key;  // the setting in an actor's row, such as "stats.crit"; empty for a resource's size
    Name name = Name::none;
    std::optional<Range> range{}; // set if the value is always a whole number
    const Stat* stat = nullptr;
    bool is_modified = false; // some status has a modifier for it
};

/// The slots of the keys that rules name.
inline constexpr std::uint32_t hp_slot = 1;
inline constexpr std::uint32_t attack_min_slot = 3;
inline constexpr std::uint32_t attack_max_slot = 4;
inline constexpr std::uint32_t defense_slot = 5;

/// What all of an actor's statuses do to one slot.
struct Adjustment {
    bool is_used = false;
    std::optional<Real> set{};
    Real sum = 0;
    Real factor = 1;
};

/// The numbers of one NPC type or player group.
struct StatSheet {
    struct Derivation {
        std::uint32_t slot = 0;
        std::shared_ptr<const Formula> formula;
    };

    std::vector<Real> values; // by slot, without any status
    /// The formulas whose results a status can change, each after those that it reads. All others are folded away.
    std::vector<Derivation> derivations;
    bool is_player = false;
    Real rank = 0;
    Real npc_type = 0;

    /// Whether a status can change the value in a slot.
    [[nodiscard]] bool varies(std::span<const Slot> slots, std::uint32_t slot) const {
        return slots[slot].is_modified || std::any_of(derivations.begin(), derivations.end(),
                                                      [&](const Derivation& one) { return one.slot == slot; });
    }

    /// Works out a formula that reads only keys, stats and a skill's values. Throws FormulaFault.
    [[nodiscard]] Real evaluate(const Formula& formula, std::span<const Real> slot_values,
                                const Skill* skill = nullptr) const;
    /// Fills `result` with the values under some statuses. Throws FormulaFault.
    void adjust(std::span<const Slot> slots, std::span<const Adjustment> adjustments, std::vector<Real>& result) const;
};

/// Rounds a value down if its slot is whole, and keeps it within the slot's range.
Real fit_to_slot(const Slot& slot, Real value);

/// Copies the values of the first slots to the keys that they stand for.
void write_stats(Stats& stats, std::span<const Real> values, Millis tick_length);

} // namespace npcsim
