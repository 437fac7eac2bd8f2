#pragma once

// Compiles the formulas in settings, with the names that each may use.

#include "formula/compiler.hpp"
#include "settings/link/builder.hpp"
#include "settings/schema/binding.hpp"

namespace npcsim {

/// What a formula may read, beyond an actor's keys and stats, lookups and named parts.
struct Allowed {
    bool skill_values = false;
    bool moment = false; // all that changes during a run, other actors, and a skill's keys
    bool dice = false;
    bool outcome = false; // `outcome` and `damage`
    bool base = false;
    bool source = false;
};

inline constexpr Allowed for_sheets{};
inline constexpr Allowed for_ranges{.skill_values = true};
inline constexpr Allowed for_costs{.skill_values = true, .moment = true};
inline constexpr Allowed for_decisions{.skill_values = true, .moment = true, .dice = true};
inline constexpr Allowed for_effects{.skill_values = true, .moment = true, .dice = true, .outcome = true};
inline constexpr Allowed for_statuses{
    .skill_values = true, .moment = true, .dice = true, .outcome = true, .source = true};
inline constexpr Allowed for_anything{true, true, true, true, true, true};

/// Where some keys were written: in a row itself, or in one entry of a row's list.
struct Site {
    const Builder& builder;
    const Definition& row;
    const char* list = nullptr;
    std::size_t index = 0;

    [[nodiscard]] std::string path() const;
    [[nodiscard]] std::string path(std::string_view key) const { return path() + '.' + std::string(key); }
    [[nodiscard]] Origin origin(std::string_view key = "") const;
    /// Reports an error in the form "FILE, line N: skill.bite.effects.2.KEY PROBLEM".
    void error(std::string_view key, std::string_view problem) const;

    template <class Defined>
    const Defined* look_up(const std::vector<Defined>& rows, std::string_view table, const std::string& name,
                           std::string_view key) const {
        const Defined* found = find_row(rows, name);
        return found != nullptr ? found : builder.look_up(rows, table, name, origin(key), path(key));
    }
};

/// Returns null after reporting an error.
std::shared_ptr<const Formula> compile(const Site& site, std::string_view key, const std::string& text, Allowed allowed,
                                       Yields yields = Yields::number);

/// Compiles an amount's formula, if it has one. After an error, the amount is a constant within its range.
void compile(const Site& site, std::string_view key, Amount& amount, Allowed allowed);
void compile(const Site& site, std::string_view key, RealAmount& amount, Allowed allowed);

/// Compiles each amount of a struct that is not under a pattern. `allowed_for(key)` says what that key may read.
template <class Struct> void compile_amounts(const Site& site, Struct& keys, auto&& allowed_for) {
    Struct::keys(keys, [&]<class T>(const char* key, T& member, const char*, Range = {}) {
        if constexpr (is_amount<T>) {
            compile(site, key, member, allowed_for(std::string_view(key)));
        } else if constexpr (std::is_same_v<T, std::optional<Amount>> || std::is_same_v<T, std::optional<RealAmount>>) {
            if (member) compile(site, key, *member, allowed_for(std::string_view(key)));
        }
    });
}

/// Whether a formula, which may be null, reads this.
bool reads(const std::shared_ptr<const Formula>& formula, Reads what);

/// Returns the value of a word that a stat with `values` is given, or nothing after reporting an error.
std::optional<Real> word_for_stat(const Site& site, std::string_view key, const Stat& stat, const std::string& text);

/// The text of an amount as it was written, before it is compiled.
inline std::string written_text(const RealAmount& amount) {
    return amount.formula != nullptr ? amount.formula->text() : real_text(amount.constant);
}

} // namespace npcsim
