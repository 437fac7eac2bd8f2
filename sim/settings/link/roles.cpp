#include "settings/link/builder.hpp"
#include "settings/numbers.hpp"
#include "world/event.hpp"

#include <fmt/format.h>

namespace npcsim {

RoleMaker::RoleMaker(Builder& builder) : builder_(builder) {
    builder.name_rows(builder.content.profiles);
    for (const std::string_view kind : words_of<NpcKind>) builder.register_name(std::string(kind), {});
    for (const Profile& profile : builder.content.profiles) {
        if (!profile.number) continue;
        const Profile* holder = profiles_by_number_.try_emplace(*profile.number, &profile).first->second;
        if (holder != &profile)
            builder.error(profile, "number", fmt::format("is {}, which {} has too", *profile.number, holder->key));
    }
    for (const NpcType& type : builder.content.npc_types) npc_role(type);
    for (const PlayerGroup& group : builder.content.player_groups) player_role(group);
}

const Profile* RoleMaker::profile(const Definition& row, std::string_view key, const std::string& name) {
    const std::optional<std::int64_t> number = parse_integer(name);
    const Profile* named = find_row(builder_.content.profiles, name);
    // A profile may be named by a number that another one has. The earlier row then wins.
    if (const auto numbered = number ? profiles_by_number_.find(*number) : profiles_by_number_.end();
        numbered != profiles_by_number_.end())
        return named != nullptr ? std::min(named, numbered->second) : numbered->second;
    if (named != nullptr) return named;
    if (number)
        builder_.error(
            row, key, fmt::format("is {0}, but no profile has that number. Define [ai.NAME] with number = {0}.", name));
    else builder_.report_unknown("ai", name, builder_.origin(row, key), row.key + '.' + std::string(key));
    return nullptr;
}

void RoleMaker::link_stats(Role& role) {
    const Definition& row = *role.definition;
    const Stats& stats = *role.stats;
    const std::string& faction = role.loadout->faction;
    role.values = role.loadout->sheet.values;
    if (stats.attack_min > stats.attack_max && !builder_.diagnostics.has_refused(row.key + ".attack_max")) {
        // Blame attack_max if a tuning or an option set it, and otherwise attack_min.
        const Origin& max_origin = builder_.origin(row, "attack_max");
        const bool max_was_changed = max_origin.is(Source::Kind::tuning) || max_origin.is(Source::Kind::option);
        builder_.diagnostics.error(
            max_was_changed ? max_origin : builder_.origin(row, "attack_min"),
            fmt::format("{}.attack_min ({}) is above attack_max ({}). Lower the one or raise the other.", row.key,
                        stats.attack_min, stats.attack_max));
    }
    const char* default_faction = role.is_player() ? "players" : "monsters";
    role.faction = builder_.look_up(builder_.content.factions, "faction", faction.empty() ? default_faction : faction,
                                    row, "faction");
}

Role RoleMaker::npc_role(const NpcType& type) {
    Role role;
    role.definition = role.npc = &type;
    role.stats = &type.stats;
    role.loadout = &type.loadout;
    role.kind = type.kind;
    role.ai = profile(type, "ai", type.ai);
    // A dictionary gives every type a script id, whether or not there is such a script.
    const bool is_bare_id = parse_integer(type.script) && !builder_.settings.rows("script").contains(type.script);
    if (!type.script.empty() && !is_bare_id)
        role.script = builder_.look_up(builder_.content.scripts, "script", type.script, type, "script");
    link_stats(role);
    for (const std::string& name : type.drops) {
        if (const DropGroup* group = builder_.look_up(builder_.content.drop_groups, "drop", name, type, "drops"))
            role.drops.push_back(group);
    }
    return role;
}

Role RoleMaker::player_role(const PlayerGroup& group) {
    Role role;
    role.definition = role.players = &group;
    role.stats = &group.stats;
    role.loadout = &group.loadout;
    link_stats(role);
    if (!group.job.empty()) role.job = builder_.look_up(builder_.content.jobs, "job", group.job, group, "job");
    for (const TypeId& prey : group.prey) builder_.look_up(builder_.content.npc_types, "npc", prey.row, group, "prey");
    if (!group.party.empty())
        role.party = &builder_.content.parties.try_emplace(group.party, Party{group.party, {}}).first->second;
    return role;
}

const Role* RoleMaker::role_for(const RefreshPoint& point) {
    if (!point.npc) {
        builder_.error(point, "npc", "is missing. Say which NPC type lives there.");
        return nullptr;
    }
    const NpcType* type = builder_.look_up(builder_.content.npc_types, "npc", point.npc->row, point, "npc");
    if (type == nullptr) return nullptr;
    if (point.ai.empty()) return role_for(*type, nullptr);
    const Profile* ai = profile(point, "ai", point.ai);
    return ai != nullptr ? role_for(*type, ai) : nullptr;
}

const Role* RoleMaker::role_for(const NpcType& type, const Profile* ai) {
    const Role*& cached = roles_[{&type, ai, nullptr}];
    if (cached != nullptr) return cached;
    Role role = npc_role(type);
    if (ai != nullptr) role.ai = ai;
    return cached = role.ai != nullptr ? keep(std::move(role)) : nullptr;
}

const Role* RoleMaker::role_for(const PlayerGroup& group) { return keep(player_role(group)); }

const Role* RoleMaker::as_minion_of(const Role& minion, const Role& master) {
    if (!minion.loadout->faction.empty() || minion.faction == master.faction) return &minion;
    const Role*& cached = roles_[{minion.npc, minion.ai, master.faction}];
    if (cached != nullptr) return cached;
    Role role = minion;
    role.faction = master.faction;
    return cached = keep(std::move(role));
}

// What an area does counts for its caster, so an area has no metrics of its own.
const Role* RoleMaker::area_role(const Effect& effect) {
    Content& content = builder_.content;

    Role& role = content.roles.emplace_back();
    role.definition = role.npc = &content.area_type;
    role.stats = &content.area_type.stats;
    role.loadout = &content.area_type.loadout;
    role.values = role.loadout->sheet.values;
    role.ai = find_row(content.profiles, "classic");
    role.faction = find_row(content.factions, "monsters");
    role.area = &effect;
    role.subject = Event::no_subject;
    role.derive(content.tick_length());
    return &role;
}

const Role* RoleMaker::keep(Role role) {
    if (role.faction == nullptr) return nullptr;
    Content& content = builder_.content;
    role.derive(content.tick_length());
    const auto [subject, is_new] =
        subjects_.try_emplace(role.definition, static_cast<std::uint32_t>(content.subjects.size()));
    role.subject = subject->second;
    const Role* kept = &content.roles.emplace_back(std::move(role));
    if (is_new) content.subjects.push_back(kept);
    return kept;
}

} // namespace npcsim
