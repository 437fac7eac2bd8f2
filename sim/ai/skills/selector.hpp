#pragma once

// The one selector by which NPCs and players choose a skill.
//
// It examines each of an actor's options in the same way: is the skill ready and affordable, is there a target in
// reach, and do its conditions hold? Of the options that pass, a priority list takes the first, `skill = "random"`
// draws one, and `skill = "best"` and the healer bot take the one with the highest score.

#include "ai/turn.hpp"

namespace npcsim {

/// What a choice is for.
struct Request {
    enum class Reach : std::uint8_t {
        in_range,
        on_foot,  // an attack also counts if the actor can walk into range
        in_sight, // a support skill also counts for an ally in sight, and a heal while it cools down
    };
    enum class Kinds : std::uint8_t { all, attacks, support };

    ActorHandle enemy = no_actor;
    Reach reach = Reach::in_range;
    Kinds kinds = Kinds::all;
    When moment = When::fight;
};

/// Why an option does not pass.
enum class Obstacle : std::uint8_t {
    none,
    wrong_moment,
    blocked,
    cooldown,
    cost,
    no_attack,
    no_target,
    out_of_range,
    useless,
    requirement,
    condition,
    reaction,
    chance
};

struct Choice {
    SkillOption option;
    Obstacle obstacle = Obstacle::no_target;
    /// Whom the skill would be used on, and whom its formulas see as `target`. A gun has no target, and aims by itself.
    ActorHandle target = no_actor;

    explicit operator bool() const { return obstacle == Obstacle::none; }
};

/// Whether the actor can use a skill now, whatever the target: it is not blocked, cooling down or too costly.
Obstacle readiness_of(Turn& turn, const Skill& skill, ActorHandle target);

/// Finds the target of a priority entry for which its `if` holds. It does not look at the skill's readiness.
Choice aim_entry(Turn& turn, const SkillOption& option, const Request& request);

/// Examines one option, up to its conditions. A priority entry's reaction time and chance are the caller's to check.
Choice examine(Turn& turn, const SkillOption& option, const Request& request);

/// The context of a priority entry's formulas, whose dice last for a whole turn.
FormulaContext context_of_entry(Turn& turn, const Skill& skill, ActorHandle target);

/// The option with the highest `score(choice)`. Of equal ones the first wins.
Choice select_best(Turn& turn, const Request& request, auto&& score) {
    Choice best;
    decltype(score(best)) highest{};
    for (const SkillOption& option : turn.loadout().skills) {
        const Choice choice = examine(turn, option, request);
        if (!choice) continue;
        if (const auto worth = score(choice); !best || worth > highest)
            std::tie(best, highest) = std::pair(choice, worth);
    }
    return best;
}

/// A random one of the options that pass. The die is that of the actor's next attack.
Choice select_random(Turn& turn, const Request& request);

/// Tells the trace why a priority entry was passed over, or that it was taken.
[[gnu::cold]] void report_choice(Turn& turn, const Choice& choice);

} // namespace npcsim
