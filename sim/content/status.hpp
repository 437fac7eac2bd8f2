#pragma once

#include "content/keys.hpp"
#include "core/ids.hpp"
#include "core/time.hpp"
#include "core/words.hpp"

#include <optional>

namespace npcsim {

enum class Effect : std::uint8_t { stun, root, slow, haste, damage, heal, attack, defense };
constexpr auto words_for(Effect) {
    return words("stun", "root", "slow", "haste", "damage", "heal", "attack", "defense");
}

enum class Stacking : std::uint8_t { refresh, extend, stack, ignore };
constexpr auto words_for(Stacking) { return words("refresh", "extend", "stack", "ignore"); }

struct Status : Definition {
    std::optional<Effect> effect;
    std::int32_t percent = 100;
    std::int32_t amount = 0;
    Period duration{1000};
    Stacking stacking = Stacking::refresh;
    std::int32_t max_stacks = 5;

    Name name = Name::none;

    static void keys(auto& self, auto&& key) {
        key("effect", self.effect, "What the status does. Required.");
        key("percent", self.percent, "The resulting speed, attack or defense in percent: 50 is half.", factor_range);
        key("amount", self.amount, "The hit points that a damage status takes, or a heal status gives, each second.");
        key("duration_ms", self.duration, "How long the status lasts.", at_least(1));
        key("stacking", self.stacking, "What happens when the status is applied again while it is active.");
        key("max_stacks", self.max_stacks, "The most stacks that count at once, with stacking = stack.", Range{1, 100});
    }

    /// Whether the status damages or heals over time.
    [[nodiscard]] bool is_periodic() const { return effect == Effect::damage || effect == Effect::heal; }

    [[nodiscard]] bool is_harmful() const {
        if (effect == Effect::attack || effect == Effect::defense) return percent < 100;
        return effect != Effect::haste && effect != Effect::heal;
    }
};

} // namespace npcsim
