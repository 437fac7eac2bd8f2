#pragma once

#include "content/effect.hpp"

namespace npcsim {

/// The shorthand for the usual statuses.
enum class StatusKind : std::uint8_t { stun, root, slow, haste, damage, heal, attack, defense };
constexpr auto words_for(StatusKind) {
    return words("stun", "root", "slow", "haste", "damage", "heal", "attack", "defense");
}

enum class Stacking : std::uint8_t { refresh, extend, stack, ignore };
constexpr auto words_for(Stacking) { return words("refresh", "extend", "stack", "ignore"); }

/// What a status can keep its bearer from doing. A stun blocks all three.
enum class Blocked : std::uint8_t { move, attack, skills };
constexpr auto words_for(Blocked) { return words("move", "attack", "skills"); }
constexpr unsigned bit_of(auto value) { return 1U << index_of(value); }
inline constexpr unsigned all_blocked = (1U << count_of<Blocked>)-1;

/// What a status's `percent` scales.
enum class Scaled : std::uint8_t { nothing, speed, attack, defense };

/// A change that a status makes to one of its bearer's keys or stats.
struct Modifier {
    enum class Kind : std::uint8_t { add, multiply, set };

    Kind kind = Kind::add;
    std::uint32_t slot = 0;
    RealAmount operand;
    Name name = Name::none; // for an operand that is a formula: the key of its value in the state
};

struct Status : Definition {
    std::optional<StatusKind> kind;
    Amount percent{100};
    Amount amount;
    Amount duration{1000};
    Stacking stacking = Stacking::refresh;
    Amount max_stacks{5};
    ByName<std::string> modifier_texts;
    Amount period{1000};
    std::vector<Effect> effects;
    std::optional<Amount> absorb;
    std::vector<std::string> block_words;
    std::vector<std::string> tags;
    bool breaks_on_damage = false;
    std::optional<RealAmount> until;
    bool per_source = false;
    std::vector<Reaction> reactions;
    std::optional<bool> harmful;

    Name name = Name::none;
    unsigned blocks = 0; // bits of `Blocked`
    Scaled scales = Scaled::nothing;
    std::vector<Modifier> modifiers;
    bool damages = false;
    bool heals = false;
    /// The status has effects or formulas of its own, which need dice and the skill that gave the status.
    bool has_formulas = false;

    static void keys(auto& self, auto&& key) {
        key("effect", self.kind, "Shorthand for a usual kind of status.");
        key("percent", self.percent, "The resulting speed, attack or defense in percent: 50 is half.", factor_range);
        key("amount", self.amount, "The hit points that a damage status takes, or a heal status gives, each period.");
        key("duration_ms", self.duration, "How long the status lasts.", at_least(1));
        key("stacking", self.stacking, "What happens when the status is applied again while it is active.");
        key("max_stacks", self.max_stacks, "The most stacks that count at once, with stacking = stack.", Range{1, 100});
        key("modifiers.NAME", self.modifier_texts,
            R"(A change to a number key or a stat for each stack: "+10", "*1.2", or "=5" to set it.)");
        key("period_ms", self.period, "How often the effects happen.", at_least(1));
        key("effects", self.effects,
            "What the source does to the bearer after each period. Amounts count for each stack.");
        key("absorb", self.absorb, "The damage that the status soaks up before it ends.");
        key("blocks", self.block_words, "What the bearer cannot do: any of move, attack and skills.");
        key("tags", self.tags, "Labels for dispels and immunities.");
        key("breaks_on_damage", self.breaks_on_damage,
            "Whether the status ends when its bearer loses hit points to an attack.");
        key("until", self.until, "A formula about the bearer. The status ends when it holds.");
        key("per_source", self.per_source, "Whether each source has its own instance of the status.");
        key("reactions", self.reactions,
            "Effects that the bearer causes when something happens to it. Each also has the keys of a skill's effect.");
        key("harmful", self.harmful,
            "Whether the status is for enemies. Unset: it is if it blocks, damages or weakens by percent.");
    }

    [[nodiscard]] bool is_periodic() const { return !effects.empty(); }
    [[nodiscard]] bool is_harmful() const { return harmful.value_or(false); }
};

} // namespace npcsim
