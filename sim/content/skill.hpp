#pragma once

#include "content/status.hpp"

#include <span>

namespace npcsim {

enum class SkillTarget : std::uint8_t { enemy, ally, self, ground };
constexpr auto words_for(SkillTarget) { return words("enemy", "ally", "self", "ground"); }

/// A skill, a basic attack, or the copy of a skill that a priority entry has changed.
struct Skill : Definition {
    /// The keys that linking turns into effects, unless the skill lists its effects itself.
    struct Shorthand {
        Amount heal;
        bool taunt = false;
        Amount taunt_time{3000};
        std::string status;
        Amount area_radius;
        Amount area_life;
        std::optional<TypeId> summon_npc;
        Amount summon_count{1};
        std::optional<Amount> summon_max;
        bool summon_outlives_master = false;
    };

    SkillTarget target = SkillTarget::enemy;
    std::optional<Amount> range;
    Amount radius;
    Amount arc;
    Amount max_targets;
    Amount power_percent{100};
    Amount hate_percent{100};
    Amount cooldown;
    Amount charges{1};
    Amount warmup;
    std::optional<Amount> recover;
    Amount lock;
    Amount impact;
    Amount channel;
    Amount pulse{1000};
    bool off_turn = false;
    bool interruptible = true;
    bool breaks_on_damage = false;
    bool needs_slot = true;
    bool placeholder = false;
    Amount heal_below_percent{80};
    std::string damage_type_name;
    ByName<RealAmount> written_values;
    ByName<Amount> written_costs;
    std::optional<RealAmount> requirement;
    Shorthand shorthand;
    std::optional<std::vector<Effect>> own_effects;

    /// `name` is for events and cooldowns. `id` finds this very struct, and differs only in a changed copy.
    Name name = Name::none;
    Name id = Name::none;
    std::vector<Effect> implied_effects; // from `shorthand`
    std::span<const Effect> effects;     // the own ones, or else the implied ones
    std::vector<std::pair<const Resource*, Amount>> costs;
    std::vector<Real> values; // by their place in `Content::skill_value_names`
    bool is_basic = false;
    /// The skill helps its user's own side, and so needs no enemy in range.
    bool is_support = false;
    /// The skill does something to the enemies that it catches.
    bool deals_hits = false;
    /// The skill is of no use to an actor whose `attack_max` is 0.
    bool needs_attack = false;
    /// Some priority entry has its own cooldown for this skill, so the state must tell when the skill was last begun.
    bool keeps_start = false;
    bool has_own_cooldown = false; // this copy is such an entry's
    bool taunts = false;
    /// The first effect of each kind that the AI goes by, or null.
    const Effect* damage = nullptr;
    const Effect* heal = nullptr;

    const Effect* summon = nullptr;
    const Effect* area = nullptr;
    const Status* status = nullptr;

    static void keys(auto& self, auto&& key) {
        key("target", self.target, "What the skill is aimed at. ally: the weakest ally in range.");
        key("range", self.range, "How far the skill reaches. Unset: the caster's attack_range.", radius_range);
        key("radius", self.radius,
            "Above 0, the skill affects every enemy, or every ally, this near to where it lands.", radius_range);
        key("arc", self.arc, "Above 0, the radius is that of a cone of so many degrees from the caster.",
            Range{0, 360});
        key("max_targets", self.max_targets,
            "Above 0, the skill affects only so many within its radius, the nearest first.");
        key("power_percent", self.power_percent, "Scales the caster's damage roll.", factor_range);
        key("hate_percent", self.hate_percent, "Scales the hate that the skill's damage earns.", factor_range);
        key("cooldown_ms", self.cooldown, "The wait before the skill can be used again.");
        key("charges", self.charges, "The uses in store. Each comes back after cooldown_ms.", Range{1, 1000});
        key("cost.NAME", self.written_costs, "How much of a resource the caster pays as the skill begins.");
        key("requires", self.requirement, "A formula that must hold for the skill to be used.");
        key("warmup_ms", self.warmup, "The skill lands this much later, unless it is cancelled or fizzles.");
        key("recover_ms", self.recover, "From the skill's beginning to the caster's next turn. Unset: its attack_ms.");
        key("lock_ms", self.lock, "From the skill's beginning, the caster can use no skill for this long.");
        key("off_turn", self.off_turn,
            "Whether the skill is used as soon as its priority entry holds, and takes no turn.");
        key("impact_ms", self.impact, "The effects are rolled on release, and land this much later.");
        key("channel_ms", self.channel, "Above 0, the caster keeps the skill up this long, and its effects repeat.");
        key("pulse_ms", self.pulse, "How often a channel's effects happen.", at_least(1));
        key("interruptible", self.interruptible, "Whether an interrupt or a silence ends the warm-up or the channel.");
        key("breaks_on_damage", self.breaks_on_damage, "Whether damage to the caster ends the warm-up or the channel.");
        key("needs_slot", self.needs_slot, "Whether a tactical NPC needs an attack slot to use the skill in melee.");
        key("damage_type", self.damage_type_name, "The skill's damage type. Unset: rules.damage_type.");
        key("values.NAME", self.written_values, "A number or a word, which formulas read as skill.values.NAME.");
        key("effects", self.own_effects,
            "What the skill does, in order. Unset: what the keys below say, or else one attack.");
        key("placeholder", self.placeholder,
            "Whether the skill stands for one that is not modelled. It does nothing, and a run that uses it warns.");
        key("heal", self.shorthand.heal, "The hit points that the skill restores.");
        key("heal_below_percent", self.heal_below_percent, "An ally needs healing below this share of its hit points.",
            share_range);
        key("taunt", self.shorthand.taunt, "Whether a hit puts the caster at the top of the victim's hate list.");
        key("taunt_ms", self.shorthand.taunt_time, "How long a taunt also overrides the victim's choice of target.");
        key("status", self.shorthand.status, "A status to apply to each actor that the skill hits or supports.");
        key("area.radius", self.shorthand.area_radius, "The radius of the area that the skill leaves.", radius_range);
        key("area.life_ms", self.shorthand.area_life,
            "How long the area lasts. It hits once a second. 0: the skill leaves no area.");
        key("summon.npc", self.shorthand.summon_npc, "The NPC type that the skill summons.");
        key("summon.count", self.shorthand.summon_count, "How many NPCs one cast summons.", Range{1, 1000});
        key("summon.max", self.shorthand.summon_max,
            "The most living summons of that type for one master. Unset: summon.count.", Range{1, 50'000});
        key("summon.outlives_master", self.shorthand.summon_outlives_master,
            "Whether the summons live on when their master dies or leaves.");
    }

    /// Whether the skill is aimed at an actor, and not at a cell or at its caster.
    [[nodiscard]] bool needs_target() const { return target == SkillTarget::enemy || target == SkillTarget::ally; }
    /// The radius of the harm that the skill does, round the cell where it lands.
    [[nodiscard]] const Amount& spread() const { return area != nullptr ? *area->radius : radius; }
    [[nodiscard]] Real value_at(std::uint32_t place) const { return place < values.size() ? values[place] : 0; }

    /// Calls `visit(name, amount)` for each number key. `amount` is null if the key is unset.
    void each_number(auto&& visit) const {
        keys(*this, [&]<class T>(const char* key_name, const T& member, const char*, Range = {}) {
            if constexpr (std::is_same_v<T, Amount>) visit(key_name, &member);
            if constexpr (std::is_same_v<T, std::optional<Amount>>) visit(key_name, member ? &*member : nullptr);
        });
    }
};

} // namespace npcsim
