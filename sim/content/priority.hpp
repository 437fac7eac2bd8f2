#pragma once

#include "content/skill.hpp"

namespace npcsim {

/// Whom a priority entry uses its skill on.
enum class Aim : std::uint8_t {
    target,
    self,
    master,
    weakest_ally,
    weakest_other_ally,
    random_enemy,
    farthest_enemy,
    second_hate
};
constexpr auto words_for(Aim) {
    return words("target", "self", "master", "weakest_ally", "weakest_other_ally", "random_enemy", "farthest_enemy",
                 "second_hate");
}

enum class When : std::uint8_t { fight, peace, always, spawn, death };
constexpr auto words_for(When) { return words("fight", "peace", "always", "spawn", "death"); }

/// An entry of a priority list: a skill, and the conditions for using it.
struct PriorityEntry {
    std::string skill_name;
    Aim aim = Aim::target;
    std::optional<RealAmount> condition;
    std::optional<RealAmount> chance;
    When when = When::fight;
    std::optional<Amount> cooldown;
    std::optional<Amount> warmup;
    std::optional<bool> breaks_on_damage;
    ByName<RealAmount> values;

    std::string path; // "npc.7.priority.2"
    Name name = Name::none;

    static void keys(auto& self, auto&& key) {
        key("skill", self.skill_name, "The skill to use. Required.");
        key("target", self.aim,
            "Whom to use it on. With `target`, a support skill goes to an ally that it would help.");
        key("if", self.condition, "A formula that must hold. Its `target` is the one that the skill would be used on.");
        key("chance_percent", self.chance, "The chance to take the entry, rolled once a turn. Unset: always.");
        key("when", self.when, "When the entry counts.");
        key("cooldown_ms", self.cooldown,
            "The entry's own cooldown, from when the actor last began the skill by any entry.");
        key("warmup_ms", self.warmup, "Replaces the skill's warmup_ms for this entry.");
        key("breaks_on_damage", self.breaks_on_damage, "Replaces the skill's breaks_on_damage for this entry.");
        key("values.NAME", self.values,
            "Replaces or adds one of the skill's values for this entry, such as a skill level.");
    }
};

/// A skill that an actor may choose. An option from `skills` has no entry.
struct SkillOption {
    const Skill* skill = nullptr;
    const PriorityEntry* entry = nullptr;
};

} // namespace npcsim
