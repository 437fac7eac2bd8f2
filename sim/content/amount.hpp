#pragma once

#include "content/keys.hpp"
#include "core/time.hpp"
#include "formula/formula.hpp"

#include <map>
#include <memory>

namespace npcsim {

/// A number key that may hold a formula. Linking compiles the formula, and replaces it with `constant` if it reads
/// nothing. rules/formulas/context.hpp works out the rest.
template <class Number> struct BasicAmount {
    Number constant = 0; // 0 while there is a formula
    std::shared_ptr<const Formula> formula{};
    Ticks ticks = one_tick; // `constant` as a timer
    Range range{};          // a formula's result is kept within this, if it must be whole
    /// The setting that this came from, for `explain` and `diff`.
    const Definition* row = nullptr;
    const char* key = "";

    /// Whether the amount can be other than 0.
    explicit operator bool() const { return constant != 0 || formula != nullptr; }
};

using Amount = BasicAmount<std::int32_t>;
using RealAmount = BasicAmount<Real>;

/// The keys with a name of the designer's own in them, such as `cost.mana`, by that name.
template <class T> using ByName = std::map<std::string, T>;

/// What a formula can read, as `FormulaInput::code`.
enum class Reads : std::uint8_t {
    // An actor's own keys and stats may read only these.
    slot,
    is_player,
    rank,
    npc_type,
    skill_value,
    // Of an actor.
    defense,
    hp,
    hp_percent,
    resource,
    state,
    casting,
    attackers,
    summons,
    fight_ms,
    stacks,
    remains_ms,
    ready_in_ms,
    enemies_within,
    allies_within,
    // Of the moment.
    time_ms,
    distance,
    variable,
    skill_key,
    skill_name,
    base,
    outcome,
    damage,
};

/// Whose value a formula reads, as `FormulaInput::owner`.
enum class Whose : std::uint8_t { self, target, master, source };
constexpr auto words_for(Whose) { return words("self", "target", "master", "source"); }

inline bool rolls_dice(const std::optional<RealAmount>& amount) {
    return amount && amount->formula != nullptr && amount->formula->rolls_dice;
}

} // namespace npcsim
