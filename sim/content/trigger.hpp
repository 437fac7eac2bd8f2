#pragma once

// Triggers: conditions on a scene, and the actions to apply when they hold.

#include "content/amount.hpp"
#include "content/role.hpp"

#include <optional>

namespace npcsim {

/// The values that a state field can hold, and every JSON reader too.
inline constexpr Range variable_range{-max_amount, max_amount};

enum class Test : std::uint8_t {
    time,
    player_enters,
    player_leaves,
    hp_below,
    dead,
    party_dead,
    wave_cleared,
    variable,
    returned,
    formula
};
constexpr auto words_for(Test) {
    return words("time", "player_enters", "player_leaves", "hp_below", "dead", "party_dead", "wave_cleared", "variable",
                 "returned", "formula");
}

struct Condition {
    std::optional<Test> test;
    std::optional<Millis> time;
    std::optional<Rect> area;
    std::optional<std::int32_t> id;
    std::optional<std::int32_t> percent;
    std::optional<TypeId> npc;
    std::optional<std::int32_t> count;
    std::string party_name;
    std::optional<std::int32_t> wave;
    std::string variable;
    std::optional<std::int64_t> equals;
    std::optional<std::int64_t> min;
    std::optional<std::int64_t> max;
    std::optional<RealAmount> formula;

    const Party* party = nullptr;
    Name name = Name::none;             // the variable's name, or for an area test the key of its `Presence` entries
    std::optional<std::int32_t> npc_id; // the `NpcType::id` of `npc`

    static void keys(auto& self, auto&& key) {
        key("condition", self.test, "What must hold. Required.");
        key("time", self.time, "time: the condition holds from this time on.");
        key("area", self.area, "player_enters, player_leaves: [x, y, width, height].", Range{0, max_map_side});
        key("id", self.id, "hp_below, returned, formula: the actor.");
        key("percent", self.percent, "hp_below: the share of the actor's hit points.", share_range);
        key("npc", self.npc, "dead, returned: the NPC type.");
        key("count", self.count, "dead: how many deaths. Unset: 1.", at_least(1));
        key("party", self.party_name, "party_dead: the party.");
        key("wave", self.wave, "wave_cleared: only this wave.");
        key("variable", self.variable, "variable: the variable's name.");
        key("equals", self.equals, "variable: the value that passes.", variable_range);
        key("min", self.min, "variable: the lowest value that passes.", variable_range);
        key("max", self.max, "variable: the highest value that passes.", variable_range);
        key("if", self.formula,
            "formula: what must hold. Bare names are those of the actor, and `target` is its target.");
    }
};

enum class Verb : std::uint8_t {
    spawn,
    despawn,
    next_wave,
    set_ai,
    set_faction,
    set_kind,
    cast,
    add_hate,
    flee,
    set_variable,
    win,
    lose
};
constexpr auto words_for(Verb) {
    return words("spawn", "despawn", "next_wave", "set_ai", "set_faction", "set_kind", "cast", "add_hate", "flee",
                 "set_variable", "win", "lose");
}

/// A trigger's action as the scenario writes it.
struct ActionEntry {
    std::optional<Verb> verb;
    std::optional<std::int32_t> id;
    std::optional<TypeId> npc;
    std::string spawn;
    std::optional<std::int32_t> count;
    std::optional<Cell> at;
    std::optional<Extent> spread;
    std::string ai;
    std::string faction;
    std::optional<NpcKind> kind;
    std::string skill;
    std::optional<std::int32_t> target;
    std::string variable;
    std::optional<std::int64_t> value;
    std::optional<std::int64_t> add;

    static void keys(auto& self, auto&& key) {
        key("action", self.verb, "What to do. Required.");
        key("id", self.id, "The NPC to act on.");
        key("npc", self.npc,
            "Instead of id: act on every NPC of this type in the scene. For spawn: the type to spawn.");
        key("spawn", self.spawn, "spawn: a refresh point to make copies of.");
        key("count", self.count, "spawn: how many. Unset: 1.", Range{1, 50'000});
        key("at", self.at, "spawn: where, with npc. cast: the cell to aim at.", coordinate_range);
        key("spread", self.spread, "spawn: as for a refresh point.", radius_range);
        key("ai", self.ai, "set_ai, spawn: the profile.");
        key("faction", self.faction, "set_faction: the faction.");
        key("kind", self.kind, "set_kind: the kind.");
        key("skill", self.skill, "cast: the skill.");
        key("target", self.target, "cast, add_hate: the other actor.");
        key("variable", self.variable, "set_variable: the variable's name.");
        key("value", self.value, "set_variable: the new value. add_hate: how much hate.", variable_range);
        key("add", self.add, "set_variable: an amount to add, instead of a value.", variable_range);
    }
};

/// An action that a trigger or a script asks for, with every name resolved.
struct TriggerAction {
    Verb verb = Verb::win;
    ActorId id = ActorId::none;
    const NpcType* type = nullptr; // instead of an id: every NPC of this type
    const Spawn* spawn = nullptr;
    const Skill* skill = nullptr;
    Name name = Name::none; // of the profile, faction, kind or variable
    ActorId target = ActorId::none;
    std::optional<Cell> at{};
    std::int64_t amount = 0;
    bool adds = false;
};

struct Trigger : Definition {
    std::string scene;
    std::vector<Condition> when;
    std::vector<ActionEntry> then;
    bool repeat = false;
    Period every;

    Name name = Name::none;
    std::vector<TriggerAction> actions;

    static void keys(auto& self, auto&& key) {
        key("scene", self.scene, "The scene that the trigger watches. Unset: the scene of the actors that it names.");
        key("when", self.when, "Conditions, all of which must hold.");
        key("then", self.then, "Actions, done in order.");
        key("repeat", self.repeat, "Whether the trigger fires each time that its conditions come true, or only once.");
        key("every_ms", self.every, "Above 0, the trigger also fires this often while its conditions stay true.");
    }
};

} // namespace npcsim
