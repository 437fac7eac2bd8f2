#pragma once

#include "content/status.hpp"

#include <optional>

namespace npcsim {

struct Spawn;

enum class SkillTarget : std::uint8_t { enemy, ally, self, ground };
constexpr auto words_for(SkillTarget) { return words("enemy", "ally", "self", "ground"); }

/// A default-constructed skill is the basic attack.
struct Skill : Definition {
    struct Area {
        std::int32_t radius = 0;
        Period life;
        const Spawn* spawn = nullptr;
    };
    struct Summon {
        std::optional<std::int32_t> npc;
        std::int32_t count = 1;
        std::optional<std::int32_t> max;
        bool outlives_master = false;
        const Spawn* spawn = nullptr;
    };

    std::optional<std::int32_t> range;
    std::int32_t radius = 0;
    std::int32_t power_percent = 100;
    std::int32_t hate_percent = 100;
    Period cooldown;
    Name name = Name::none;

    SkillTarget target = SkillTarget::enemy;
    Period warmup;
    bool needs_slot = true;
    std::int32_t heal = 0;
    std::int32_t heal_below_percent = 80;
    bool taunt = false;
    Period taunt_time{3000};
    std::string status_name;
    const Status* status = nullptr;
    Area area;
    Summon summon;

    static void keys(auto& self, auto&& key) {
        key("target", self.target, "What the skill is aimed at. ally: the weakest ally in range.");
        key("range", self.range, "How far the skill reaches. Unset: the caster's attack_range.", radius_range);
        key("radius", self.radius,
            "Above 0, the skill affects every enemy, or every ally, this near to where it lands.", radius_range);
        key("power_percent", self.power_percent, "Scales the caster's damage roll.", factor_range);
        key("hate_percent", self.hate_percent, "Scales the hate that the skill's damage earns.", factor_range);
        key("cooldown_ms", self.cooldown, "The wait before the skill can be used again.");
        key("warmup_ms", self.warmup, "The skill lands this much later, unless it is cancelled or fizzles.");
        key("needs_slot", self.needs_slot, "Whether a tactical NPC needs an attack slot to use the skill in melee.");
        key("heal", self.heal, "The hit points that the skill restores.");
        key("heal_below_percent", self.heal_below_percent, "An ally needs healing below this share of its hit points.",
            share_range);
        key("taunt", self.taunt, "Whether a hit puts the caster at the top of the victim's hate list.");
        key("taunt_ms", self.taunt_time, "How long a taunt also overrides the victim's choice of target.");
        key("status", self.status_name, "A status to apply to each actor that the skill hits or supports.");
        key("area.radius", self.area.radius, "The radius of the area that the skill leaves.", radius_range);
        key("area.life_ms", self.area.life,
            "How long the area lasts. It hits once a second. 0: the skill leaves no area.");
        key("summon.npc", self.summon.npc, "The NPC type that the skill summons.");
        key("summon.count", self.summon.count, "How many NPCs one cast summons.", Range{1, 1000});
        key("summon.max", self.summon.max, "The most living summons of that type for one master. Unset: summon.count.",
            Range{1, 50'000});
        key("summon.outlives_master", self.summon.outlives_master,
            "Whether the summons live on when their master dies or leaves.");
    }

    /// Whether the skill helps the caster's own side, and so needs no enemy in range.
    [[nodiscard]] bool is_support() const {
        if (target != SkillTarget::self || area.life) return target == SkillTarget::ally;
        return heal > 0 || summon.npc || (status != nullptr && (radius == 0 || !status->is_harmful()));
    }
    /// Whether the skill rolls hits when it lands.
    [[nodiscard]] bool deals_hits() const { return !is_support() && !area.life && !summon.npc; }
    /// Whether the skill is aimed at an actor, and not at a cell or at its caster.
    [[nodiscard]] bool needs_target() const { return target == SkillTarget::enemy || target == SkillTarget::ally; }
    /// The radius of the harm that the skill does, round the cell where it lands.
    [[nodiscard]] int spread() const { return area.life ? area.radius : radius; }
};

} // namespace npcsim
