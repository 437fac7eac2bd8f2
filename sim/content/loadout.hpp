#pragma once

#include "content/priority.hpp"
#include "content/stat_sheet.hpp"

namespace npcsim {

/// The keys of NPC types and player groups that are not numbers, and what linking makes of them.
struct Loadout {
    std::vector<std::string> tags;
    std::string faction;
    ByName<RealAmount> own_stats;
    std::vector<std::string> skill_names;
    std::vector<PriorityEntry> entries;
    bool auto_attack = false;
    bool square_ranges = false;
    std::string damage_type_name;
    std::optional<std::vector<Effect>> attack_effects;
    std::vector<std::string> passive_names;
    std::vector<std::string> immune;

    StatSheet sheet;
    const Skill* basic_attack = nullptr;
    std::vector<SkillOption> priority;
    std::vector<SkillOption> skills;
    std::vector<const Status*> passives;
    unsigned moments = 0; // the bits of `When` that the priority list has
    bool has_off_turn_entry = false;
    /// Some entry rolls dice, so the actor's turns must be numbered.
    bool counts_turns = false;

    static void keys(auto& self, auto&& key) {
        key("tags", self.tags, "Labels by which @TAG picks rows, as in npc.@undead.hp.");
        key("faction", self.faction, "The actor's faction. Unset: its master's, or else monsters or players.");
        key("stats.NAME", self.own_stats, "The actor's value of a stat. In a table, the column is named as the stat.");
        key("priority", self.entries, "On its turn, the actor takes the first entry that it can.");
        key("skills", self.skill_names, "Skills without conditions, for when no priority entry holds.");
        key("auto_attack", self.auto_attack, "Whether basic attacks run on their own timer, and take no turn.");
        key("square_ranges", self.square_ranges,
            "Whether the range to a target is the larger of the distances in x and in y. Not for tactical NPCs or "
            "guns.");
        key("damage_type", self.damage_type_name, "The damage type of the basic attack. Unset: rules.damage_type.");
        key("attack_effects", self.attack_effects, "What the basic attack does. Unset: damage.");
        key("passives", self.passive_names, "Statuses that the actor has for life.");
        key("immune", self.immune, "The tags of the statuses and effects that do nothing to the actor.");
    }

    [[nodiscard]] bool is_immune_to(const std::string& tag) const {
        return std::find(immune.begin(), immune.end(), tag) != immune.end();
    }
    [[nodiscard]] bool has_entries_for(When moment) const { return (moments & bit_of(moment)) != 0; }
};

} // namespace npcsim
