#pragma once

#include "content/game_model.hpp"

namespace npcsim {

struct Skill;
struct Spawn;
struct Status;

enum class EffectAction : std::uint8_t {
    damage,
    heal,
    hate,
    resource,
    status,
    dispel,
    interrupt,
    taunt,
    summon,
    area,
    push,
    pull,
    teleport,
    cast
};
constexpr auto words_for(EffectAction) {
    return words("damage", "heal", "hate", "resource", "status", "dispel", "interrupt", "taunt", "summon", "area",
                 "push", "pull", "teleport", "cast");
}

enum class Recipient : std::uint8_t { target, self };
constexpr auto words_for(Recipient) { return words("target", "self"); }

/// One thing that a skill, a status or a reaction does. Linking turns a skill's keys such as `heal` and `taunt` into
/// these.
struct Effect {
    std::optional<EffectAction> action;
    Recipient on = Recipient::target;
    std::optional<RealAmount> condition;
    std::optional<RealAmount> chance;
    std::optional<RealAmount> amount;
    std::string damage_type_name;
    std::string resource_name;
    std::string status_name;
    std::string skill_name;
    std::string tag;
    std::optional<Amount> stacks;
    std::optional<Amount> duration;
    std::optional<Amount> count;
    std::optional<Amount> lockout;
    std::optional<Amount> taunt_time;
    std::optional<TypeId> npc;
    std::optional<Amount> max;
    std::optional<bool> outlives_master;
    std::optional<Amount> radius;
    std::optional<Amount> life;
    std::optional<Amount> cells;

    const Definition* owner = nullptr; // the skill, the status or the actor type that has the effect
    std::string path;                  // "skill.bite.effects.2"
    Name name = Name::none;
    /// Keeps this effect's dice apart from those of the other effects in its list. It is 0 for the first damage.
    std::uint32_t dice_key = 0;
    /// The effect happens once for each use, and not once for each target.
    bool once = false;
    /// The damage is the amount itself, with no roll to hit and no defense.
    bool is_plain = false;
    const DamageType* damage_type = nullptr;
    const Resource* resource = nullptr;
    const Status* status = nullptr;
    const Skill* skill = nullptr;
    const Spawn* spawn = nullptr; // the template of a summon or an area; null if nothing can cast it
    std::vector<Effect> pulse;    // what an area does each second

    static void keys(auto& self, auto&& key) {
        key("action", self.action, "What to do. Required.");
        key("on", self.on, "Whom the effect is for.");
        key("if", self.condition, "A formula that must hold.");
        key("chance_percent", self.chance, "The chance that the effect happens. Unset: always.");
        key("amount", self.amount, "damage, area: the `base`. heal, hate, resource: how much.");
        key("damage_type", self.damage_type_name, "damage, area: the damage type. Unset: the skill's.");
        key("resource", self.resource_name, "resource: the pool to fill, or with an amount below 0 to drain.");
        key("status", self.status_name, "status, dispel: the status. area: a status that each hit gives.");
        key("skill", self.skill_name, "cast: the skill whose effects follow, at once and free.");
        key("tag", self.tag, "dispel: the tag of the statuses to remove. Others: those immune to this tag are spared.");
        key("stacks", self.stacks, "status: how many stacks. Unset: 1.", Range{0, 100});
        key("duration_ms", self.duration, "status: how long. Unset: the status's own.");
        key("count", self.count, "dispel: the most statuses to remove. Unset: all. summon: how many. Unset: 1.",
            Range{0, 1000});
        key("lockout_ms", self.lockout, "interrupt: how long the interrupted actor can use no skill.");
        key("taunt_ms", self.taunt_time, "taunt: as the skill's key.");
        key("npc", self.npc, "summon: the NPC type.");
        key("max", self.max, "summon: as the skill's summon.max.", Range{1, 50'000});
        key("outlives_master", self.outlives_master, "summon: as the skill's summon.outlives_master.");
        key("radius", self.radius, "area: its radius.", radius_range);
        key("life_ms", self.life, "area: how long it lasts. It hits once a second.");
        key("cells", self.cells,
            "push, pull: how far. teleport: to a random cell this near. Unset: to the other party.", radius_range);
    }

    [[nodiscard]] bool is(EffectAction wanted) const { return action == wanted; }
};

enum class ReactsTo : std::uint8_t { hits, is_hit, kills, dies, casts, expires };
constexpr auto words_for(ReactsTo) { return words("hits", "is_hit", "kills", "dies", "casts", "expires"); }

/// An effect that the bearer of a status causes when something happens to it.
struct Reaction : Effect {
    std::optional<ReactsTo> when;
    Amount cooldown;

    static void keys(auto& self, auto&& key) {
        key("when", self.when, "What the bearer reacts to. Required.");
        key("cooldown_ms", self.cooldown, "The wait before the reaction can happen again.");
        Effect::keys(self, key);
    }
};

} // namespace npcsim
