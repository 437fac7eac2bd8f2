#include "world/specialised_formulas.hpp"

#include "formula/operations.hpp"
#include "formula/specialiser.hpp"

#include <utility>

namespace npcsim {
namespace {

std::optional<Real> fixed_value(const Content& content, const SpecialisedFormulas::Use& use, FormulaInput input) {
    const auto what = static_cast<Reads>(input.code);
    if (what == Reads::skill_value)
        return (use.skill != nullptr ? *use.skill : content.basic_attack).value_at(input.index);
    const auto whose = static_cast<Whose>(input.owner);
    const Role* role = whose == Whose::self ? use.self : whose == Whose::target ? use.target : nullptr;
    if (role == nullptr) return std::nullopt;
    if (what == Reads::slot || (what == Reads::defense && !content.scales_defense)) return role->values[input.index];
    if (what == Reads::attackers && whose == Whose::target) return use.attackers;
    if (what == Reads::is_player) return from_bool(role->loadout->sheet.is_player);
    return std::nullopt;
}

} // namespace

/// Counts a use that has no formula of its own yet.
[[gnu::noinline]] const Formula* SpecialisedFormulas::count(const Content& content, const Use& use) {
    // Specialising a formula costs about as much as this many evaluations.
    constexpr std::uint32_t times_worth_it = 16;
    constexpr std::size_t most_entries = 4096;
    if (entry_for(use).use.formula == nullptr) {
        if (used_ == most_entries) return nullptr;
        if (2 * ++used_ > entries_.size()) {
            std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(4 * entries_.size()));
            mask_ = entries_.size() - 1;
            for (Entry& entry : old) {
                if (entry.use.formula != nullptr) entry_for(entry.use) = std::move(entry);
            }
        }
        entry_for(use).use = use;
    }
    Entry& entry = entry_for(use);
    if (++entry.times < times_worth_it) return nullptr;
    entry.formula = std::make_unique<const Formula>(
        specialise(*use.formula, [&](FormulaInput input) { return fixed_value(content, use, input); }));
    return entry.formula.get();
}

} // namespace npcsim
