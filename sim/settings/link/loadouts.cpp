#include "settings/link/skills.hpp"
#include "settings/link/stat_sheets.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

bool aims_at_ally(Aim aim) {
    return aim == Aim::self || aim == Aim::master || aim == Aim::weakest_ally || aim == Aim::weakest_other_ally;
}

/// Returns the target that a skill must have for an entry's aim, or nothing after reporting an error. A skill that does
/// no damage may be aimed at an ally, whatever its own target.
std::optional<SkillTarget> target_for(const Site& site, const PriorityEntry& entry, const Skill& skill) {
    const auto refuse = [&](std::string_view why) {
        site.error("target", fmt::format("is {}, but {} {}", word(entry.aim), skill.key, why));
        return std::nullopt;
    };
    if (entry.aim == Aim::target) return skill.target;
    if (!aims_at_ally(entry.aim))
        return skill.target == SkillTarget::ally ? refuse("is for allies. Aim it at one, or change the skill's target.")
                                                 : std::optional(skill.target);
    if (skill.target == SkillTarget::self)
        return entry.aim == Aim::self ? std::optional(skill.target)
                                      : refuse("is used on its caster. Give it target = \"ally\".");
    if (skill.is_support) return skill.target;
    // A blast, an area or a summon simply lands where the ally stands.
    const bool lands_there = skill.own_effects ? skill.area != nullptr || (skill.radius && skill.damage != nullptr)
                                               : skill.radius || !skill.deals_hits;
    if (lands_there) return SkillTarget::ground;
    if (skill.own_effects && skill.damage == nullptr) return SkillTarget::ally;
    return refuse(R"(is an attack. For a heal or a buff, give it target = "self" or "ally".)");
}

/// An entry that changes its skill gets a copy, which shares the original's effects and cooldown.
const Skill* skill_for(const Site& site, PriorityEntry& entry, Skill& skill) {
    const std::optional<SkillTarget> target = target_for(site, entry, skill);
    if (!target) return nullptr;
    if (target == skill.target && !entry.cooldown && !entry.warmup && !entry.breaks_on_damage && entry.values.empty())
        return &skill;
    Content& content = site.builder.content;
    Skill& copy = content.changed_skills.emplace_back(skill);
    copy.id = entry.name = site.builder.register_path(entry.path);
    copy.implied_effects.clear();
    if (copy.own_effects) copy.own_effects->clear();
    copy.target = *target;
    if (target == SkillTarget::ally)
        std::tie(copy.is_support, copy.deals_hits, copy.needs_attack) = std::tuple(true, false, false);
    copy.has_own_cooldown = entry.cooldown.has_value();
    skill.keeps_start = skill.keeps_start || copy.has_own_cooldown;
    copy.cooldown = entry.cooldown.value_or(skill.cooldown);
    copy.warmup = entry.warmup.value_or(skill.warmup);
    copy.breaks_on_damage = entry.breaks_on_damage.value_or(skill.breaks_on_damage);
    set_values(content, copy, entry.values);
    check_keys_read(site, copy);
    return &copy;
}

void link_entry(const Site& site, Loadout& loadout, PriorityEntry& entry) {
    std::vector<Skill>& skills = site.builder.content.skills;
    entry.path = site.path();
    entry.name = name_of(entry.path);
    compile_amounts(site, entry, [](std::string_view) { return for_decisions; });
    if (entry.skill_name.empty()) return site.error("skill", "is missing. Say which skill to use.");
    const Skill* named = site.look_up(skills, "skill", entry.skill_name, "skill");
    const Skill* skill = named != nullptr ? skill_for(site, entry, skills[named - skills.data()]) : nullptr;
    if (skill == nullptr) return;
    if (entry.aim == Aim::second_hate && loadout.sheet.is_player)
        site.error("target", "is second_hate, but only NPCs have a hate list. Choose another.");
    if (skill->off_turn || entry.condition) entry.name = site.builder.register_path(entry.path);
    loadout.priority.push_back({skill, &entry});
    loadout.moments |= bit_of(entry.when);
    loadout.has_off_turn_entry = loadout.has_off_turn_entry || skill->off_turn;
    loadout.counts_turns = loadout.counts_turns || entry.chance || entry.aim == Aim::random_enemy ||
                           rolls_dice(entry.condition) || rolls_dice(skill->requirement);
}

void link_loadout(const Site& site, Stats& stats, Loadout& loadout) {
    const Builder& builder = site.builder;
    Content& content = builder.content;
    link_sheet(site, stats, loadout);
    for (const std::string& name : loadout.skill_names) {
        const Skill* skill = site.look_up(content.skills, "skill", name, "skills");
        // A skill that takes no turn cannot be drawn for one, so it becomes a priority entry.
        if (skill != nullptr && skill->off_turn) loadout.entries.emplace_back().skill_name = name;
        else if (skill != nullptr) loadout.skills.push_back({skill});
    }
    for (std::size_t i = 0; i < loadout.entries.size(); ++i)
        link_entry({builder, site.row, "priority", i}, loadout, loadout.entries[i]);
    for (const std::string& name : loadout.passive_names) {
        if (const Status* status = site.look_up(content.statuses, "status", name, "passives"))
            loadout.passives.push_back(status);
    }
    loadout.basic_attack = &content.basic_attack;
    if (loadout.attack_effects || !loadout.damage_type_name.empty()) {
        Skill& own = content.changed_skills.emplace_back();
        link_basic_attack(builder, own, &site.row, damage_type_of(builder, site.row, loadout.damage_type_name),
                          loadout.attack_effects ? &*loadout.attack_effects : nullptr);
        loadout.basic_attack = &own;
    }
    content.has_tags = content.has_tags || !loadout.tags.empty();
    content.counts_attackers = content.counts_attackers || (loadout.sheet.is_player && !loadout.priority.empty());
    const auto varies = [&](std::string_view key) {
        const auto slot =
            std::find_if(content.slots.begin(), content.slots.end(), [&](const Slot& one) { return one.key == key; });
        return content.has_modifiers &&
               loadout.sheet.varies(content.slots, static_cast<std::uint32_t>(slot - content.slots.begin()));
    };
    content.largest_size = std::max(content.largest_size, varies("size") ? max_size : stats.size);
    content.has_dodging_bots = content.has_dodging_bots || (loadout.sheet.is_player && varies("dodge_percent"));
}

} // namespace

void link_loadouts(const Builder& builder) {
    Content& content = builder.content;
    content.area_type.key = "an area";
    link_loadout({builder, content.area_type}, content.area_type.stats, content.area_type.loadout);
    for (NpcType& type : content.npc_types) {
        type.loadout.sheet.rank = word_value(word(type.rank));
        type.loadout.sheet.npc_type = word_value(type.row);
        link_loadout({builder, type}, type.stats, type.loadout);
    }
    for (PlayerGroup& group : content.player_groups) {
        const Site site{builder, group};
        group.loadout.sheet.is_player = true;
        group.loadout.sheet.rank = word_value(word(Rank::normal));
        link_loadout(site, group.stats, group.loadout);
        if (const Setting* count = builder.row_of(group).find("count");
            count != nullptr && count->value.is<std::string>())
            group.placement.count = whole_from_sheet(site, group.loadout.sheet, *count).value_or(1);
        compile(site, "respawn_ms", group.placement.respawn, for_decisions);
        group.placement.respawn.row = nullptr; // `respawn_time` reports the key itself
    }
    for (Skill& copy : content.changed_skills)
        copy.keeps_start = !copy.is_basic && find_row(content.skills, copy.row)->keeps_start;
}

} // namespace npcsim
