#include "ai/skills/priority.hpp"

#include "ai/skills/attacking.hpp"
#include "ai/targets.hpp"
#include "rules/skills/skills.hpp"

namespace npcsim {
namespace {

bool must_react_to(const Turn& turn, const PriorityEntry& entry) { return entry.condition && turn.stats.reaction; }

EntryMemory memory_of(const Turn& turn, const PriorityEntry& entry) {
    const EntryMemory* memory = turn.optional_state().entries.find(entry.name);
    return memory != nullptr ? *memory : EntryMemory{};
}

void remember(Turn& turn, const PriorityEntry& entry, bool holds) {
    if (holds == static_cast<bool>(memory_of(turn, entry).since)) return;
    EntryMemory& memory = turn.scene.edit_optional_state(turn.handle).entries.at(entry.name);
    memory.since = holds ? turn.now : Tick{};
    if (!holds) ++memory.times;
}

/// An off-turn entry rolls once for each time that it comes to hold, which `times_held` counts.
bool wins_chance(Turn& turn, const Choice& choice, std::optional<std::uint32_t> times_held = std::nullopt) {
    const PriorityEntry& entry = *choice.option.entry;
    if (!entry.chance) return true;
    FormulaContext context = context_of_entry(turn, *choice.option.skill, choice.target);
    if (times_held) context.dice.occasion = turn.cold_state().occasion(*times_held);
    return context.rolls_under(context(*entry.chance), entry.name, "chance of an entry");
}

/// The last two checks on an entry: the bot's reaction time, and the chance.
Obstacle check_reaction_and_chance(Turn& turn, const Choice& choice) {
    const PriorityEntry& entry = *choice.option.entry;
    const EntryMemory memory = memory_of(turn, entry);
    if (must_react_to(turn, entry) &&
        (!memory.since || !turn.reached(memory.since + turn.own("reaction_ms", turn.stats.reaction).ticks)))
        return Obstacle::reaction;
    return wins_chance(turn, choice, choice.option.skill->off_turn ? std::optional(memory.times) : std::nullopt)
               ? Obstacle::none
               : Obstacle::chance;
}

/// Whether only dice have kept the entry from holding, which the next turn will roll again.
bool has_failed_by_luck(const Choice& choice) {
    return (choice.obstacle == Obstacle::chance && !choice.option.skill->off_turn) ||
           (choice.obstacle == Obstacle::condition && rolls_dice(choice.option.entry->condition)) ||
           (choice.obstacle == Obstacle::requirement && rolls_dice(choice.option.skill->requirement));
}

/// Goes through a priority list once.
class PriorityPass {
public:
    PriorityPass(Turn& turn, const Request& request) : turn_(turn), request_(request) {}

    void run(bool waits_for_next_turn) {
        const Rotation& rotation = turn_.optional_state().rotation;
        if (rotation.turn_ends && turn_.reached(rotation.turn_ends)) start_next_turn(turn_);
        notice();
        for (const SkillOption& option : turn_.loadout().priority) {
            if (option.skill->off_turn && !turn_.is_busy) try_off_turn(option);
        }
        if (turn_.is_busy) return;
        if (turn_.reached(turn_.self.attack_ready) && take_first()) return;
        // An actor that waits has a new turn, with new dice, every `attack_ms`.
        if (waits_for_next_turn && was_unlucky_ && !turn_.optional_state().rotation.turn_ends)
            turn_.scene.edit_optional_state(turn_.handle).rotation.turn_ends =
                turn_.after(turn_.pace(turn_.stats.attack));
    }

    void notice() {
        for (const SkillOption& option : turn_.loadout().priority) {
            if (!option.skill->off_turn && must_react_to(turn_, *option.entry))
                remember(turn_, *option.entry, static_cast<bool>(aim_entry(turn_, option, request_)));
        }
    }

private:
    bool try_to_use(Choice choice) {
        if (choice) choice.obstacle = check_reaction_and_chance(turn_, choice);
        if (turn_.trace) [[unlikely]]
            report_choice(turn_, choice);
        was_unlucky_ = was_unlucky_ || has_failed_by_luck(choice);
        if (!choice) return false;
        use(turn_, choice);
        // The skill's cost and cooldown may change what the entries between turns find.
        if (turn_.loadout().has_off_turn_entry || turn_.stats.reaction) turn_.wake_next_tick();
        return true;
    }

    void try_off_turn(const SkillOption& option) {
        const PriorityEntry& entry = *option.entry;
        const Choice choice = examine(turn_, option, request_);
        const bool is_remembered = entry.chance || must_react_to(turn_, entry);
        if (is_remembered) remember(turn_, entry, static_cast<bool>(choice));
        if (try_to_use(choice) && is_remembered) remember(turn_, entry, false);
    }

    bool take_first() {
        const std::vector<SkillOption>& options = turn_.loadout().priority;
        return std::any_of(options.begin(), options.end(), [&](const SkillOption& option) {
            return !option.skill->off_turn && !is_unnoticed(option) && try_to_use(examine(turn_, option, request_));
        });
    }

    /// Whether `notice` has just found that the entry's condition does not hold, which saves testing it again.
    bool is_unnoticed(const SkillOption& option) {
        const PriorityEntry& entry = *option.entry;
        if (!must_react_to(turn_, entry) || memory_of(turn_, entry).since || rolls_dice(entry.condition)) return false;
        if (turn_.trace) [[unlikely]] {
            Choice choice = examine(turn_, option, request_);
            if (choice) choice.obstacle = Obstacle::reaction;
            report_choice(turn_, choice);
        }
        return true;
    }

    Turn& turn_;
    Request request_;
    bool was_unlucky_ = false;
};

} // namespace

bool is_player_in_fight(Turn& turn) {
    if (turn.self.target != ActorId::none || turn.scene.attackers_of(turn.handle) > 0) return true;
    if (turn.role.party == nullptr) return false;
    turn.watch(Topic::party(*turn.role.party));
    return !turn.scene.fighting_members().of(*turn.role.party).empty();
}

ActorHandle attackable_target(const Turn& turn) {
    const ActorHandle target = target_handle(turn);
    return target != no_actor && is_valid_enemy(turn.self, turn.scene.actor(target)) ? target : no_actor;
}

void time_fight(Turn& turn, bool is_in_fight) {
    if (is_in_fight != static_cast<bool>(turn.optional_state().rotation.fight_began))
        turn.edit_optional_state().rotation.fight_began = is_in_fight ? turn.now : Tick{};
}

void go_through_priority(Turn& turn, ActorHandle enemy, When moment) {
    turn.consulted_for = enemy;
    PriorityPass(turn, {.enemy = enemy, .moment = moment}).run(true);
}

void try_priority_once(Turn& turn, ActorHandle enemy, When moment) {
    if (turn.loadout().counts_turns) start_next_turn(turn);
    turn.consulted_for = enemy;
    PriorityPass(turn, {.enemy = enemy, .moment = moment}).run(false);
}

void notice_conditions(Turn& turn) {
    if (turn.loadout().priority.empty() || !turn.stats.reaction) return;
    PriorityPass(turn,
                 {.enemy = attackable_target(turn), .moment = is_player_in_fight(turn) ? When::fight : When::peace})
        .notice();
}

void use_entries_for(Turn& turn, When moment, ActorHandle enemy) {
    for (const SkillOption& option : turn.loadout().priority) {
        if (option.entry->when != moment) continue;
        Choice choice = examine(turn, option, {.enemy = enemy, .moment = moment});
        if (choice && !wins_chance(turn, choice)) choice.obstacle = Obstacle::chance;
        if (turn.trace) [[unlikely]]
            report_choice(turn, choice);
        if (choice) use_at_once(turn, choice);
    }
}

} // namespace npcsim
