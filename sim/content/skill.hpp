#pragma once

#include "content/status.hpp"

#include <optional>

namespace npcsim {

struct Spawn;

enum class SkillTarget : std::uint8_t { enemy, ally, self, ground };
constexpr auto words_for(SkillTarget) { return words("enemy", "ally", "self", "ground"); }

/// As constructed, this is the plain blow.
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
    /// It strikes an enemy at once and does nothing else, so none of the members below matter.
    bool simple = true;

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
        key("target", self.target, "What it is used on. An ally is the weakest one in range.");
        key("range", self.range, "How far it reaches. Unset: its user's attack_range.", radius_range);
        key("radius", self.radius, "Above 0, it takes in every enemy, or ally, this near to where it lands.",
            radius_range);
        key("power_percent", self.power_percent, "Scales its user's roll.", factor_range);
        key("hate_percent", self.hate_percent, "Scales the hate that its damage earns.", factor_range);
        key("cooldown_ms", self.cooldown, "The wait before it can be used again.");
        key("warmup_ms", self.warmup, "It lands this much later, unless its user dies or is stunned.");
        key("needs_slot", self.needs_slot, "Whether a tactical NPC needs an attack slot to use it in melee.");
        key("heal", self.heal, "The hit points that it restores.");
        key("heal_below_percent", self.heal_below_percent, "An ally needs healing below this share of its hit points.",
            share_range);
        key("taunt", self.taunt, "A hit puts its user at the top of the victim's hate list.");
        key("taunt_ms", self.taunt_time, "How long a taunt also overrides the victim's choice of target.");
        key("status", self.status_name, "A status for those that it hits or aids.");
        key("area.radius", self.area.radius, "The radius of the area that it leaves.", radius_range);
        key("area.life_ms", self.area.life, "How long that area strikes, once a second. 0: it leaves none.");
        key("summon.npc", self.summon.npc, "The NPC type that it summons.");
        key("summon.count", self.summon.count, "How many at a time.", Range{1, 1000});
        key("summon.max", self.summon.max, "The most of that type that one master has alive. Unset: summon.count.",
            Range{1, 50'000});
        key("summon.outlives_master", self.summon.outlives_master,
            "Whether they live on when their master dies or leaves.");
    }

    /// Whether it is for its user's own side, and needs no enemy in range.
    [[nodiscard]] bool is_support() const {
        if (target != SkillTarget::self || area.life) return target == SkillTarget::ally;
        return heal > 0 || summon.npc || (status != nullptr && (radius == 0 || !status->is_harmful()));
    }
    /// Whether it rolls blows as it lands.
    [[nodiscard]] bool deals_hits() const { return !is_support() && !area.life && !summon.npc; }
    /// How far from where it lands it does harm.
    [[nodiscard]] int spread() const { return area.life ? area.radius : radius; }
};

} // namespace npcsim
