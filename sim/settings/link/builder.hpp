#pragma once

// The stages of `build_scenario`, each in a file of its own.

#include "settings/link/scenario.hpp"

#include <algorithm>
#include <tuple>

namespace npcsim {

/// Null if there is none.
template <class Defined> const Defined* find_row(const std::vector<Defined>& rows, const std::string& name) {
    const auto found =
        std::partition_point(rows.begin(), rows.end(), [&](const Defined& row) { return RowOrder{}(row.row, name); });
    return found != rows.end() && found->row == name ? &*found : nullptr;
}

/// Thrown in place of an error that only follows from one that has been reported.
struct FollowOnError : std::exception {};

struct Builder {
    const Settings& settings;
    const MapSet& maps;
    Diagnostics& diagnostics;
    Content& content;
    std::vector<RefreshPoint> refresh_points{};
    /// An error kept some spawn out of the content, so an id that is unknown may be right.
    bool lost_spawns = false;

    /// Where one of a row's keys was set.
    [[nodiscard]] const Origin& origin(const Definition& row, std::string_view key) const;
    /// "FILE, line N: npc.7.KEY PROBLEM".
    void error(const Definition& row, std::string_view key, std::string_view problem) const;

    /// The row of this name. If there is none: null, and an error that `path`, written at `where`, names it.
    template <class Defined>
    const Defined* look_up(const std::vector<Defined>& rows, std::string_view table, const std::string& name,
                           const Origin& where, const std::string& path) const {
        const Defined* found = find_row(rows, name);
        if (found == nullptr) report_unknown(table, name, where, path);
        return found;
    }
    template <class Defined>
    const Defined* look_up(const std::vector<Defined>& rows, std::string_view table, const std::string& name,
                           const Definition& row, std::string_view key) const {
        const Defined* found = find_row(rows, name);
        return found != nullptr ? found
                                : look_up(rows, table, name, origin(row, key), row.key + '.' + std::string(key));
    }

    /// The name as state holds it, noted so that recordings and events can spell it out.
    Name register_name(const std::string& text, const Origin& where) const;
    template <class Defined> void name_rows(std::vector<Defined>& rows) const {
        for (Defined& row : rows) row.name = register_name(row.row, origin(row, ""));
    }
    void report_unknown(std::string_view table, const std::string& name, const Origin& where,
                        const std::string& path) const;
};

/// Checks the keys of a command, a condition or an action against what its kind takes. Throws InputError.
struct ArgumentCheck {
    std::string subject; // "the command 'move'"
    void operator()(const char* key, bool given, bool needed, bool allowed = false) const;
};

/// Makes roles on demand, one for each type, profile and faction.
class RoleMaker {
public:
    /// Checks every type and group, used or not.
    explicit RoleMaker(Builder& builder);

    /// Null after an error.
    const Role* role_for(const RefreshPoint& point);
    const Role* role_for(const PlayerGroup& group);
    /// With its type's profile if `ai` is null.
    const Role* role_for(const NpcType& type, const Profile* ai);
    /// The same role on its master's side, unless its type names a faction.
    const Role* as_minion_of(const Role& minion, const Role& master);
    const Role* area_role(const Skill& skill);
    /// By name or number. If there is none: null, and an error at `row`'s `key`.
    const Profile* profile(const Definition& row, std::string_view key, const std::string& name);

private:
    Role npc_role(const NpcType& type);
    Role player_role(const PlayerGroup& group);
    void link_stats(Role& role);
    const Role* keep(Role role);

    Builder& builder_;
    std::map<std::tuple<const NpcType*, const Profile*, const Faction*>, const Role*> made_;
    std::map<const Definition*, std::uint32_t> subjects_;
};

/// Gives a row to each faction that has members and is somebody's enemy. It comes before all else.
void imply_factions(Settings& settings, Diagnostics& diagnostics);
void build_factions(const Builder& builder);
void build_skills(const Builder& builder);
void build_drops(const Builder& builder);
void build_scripts(const Builder& builder);
void build_spawns(Builder& builder, RoleMaker& roles);
/// Where a row's actors start, without ids. Nothing after an error.
std::optional<Spawn> lay_out_spawn(const Builder& builder, const Definition& row, const Placement& placement,
                                   const Role* role);
std::optional<Spawn> lay_out_spawn(const Builder& builder, RoleMaker& roles, const RefreshPoint& point);
/// Puts a pet on its master's side. The spawns must have their ids.
void link_master(const Builder& builder, RoleMaker& roles, const Definition& row, Spawn& spawn);
/// The moulds of skills' summons and areas, and of the refresh points that scripts name.
void build_spawn_templates(const Builder& builder, RoleMaker& roles);
/// The mould that copies a refresh point, made on first use. Null after an error.
const Spawn* spawn_template_of(const Builder& builder, RoleMaker& roles, const RefreshPoint& point);
const Spawn* add_spawn_template(const Builder& builder, Spawn spawn_template, const std::string& name,
                                const Origin& where);
void build_triggers(const Builder& builder, RoleMaker& roles);
void build_commands(Builder& builder);

/// Marks the scenes in which a script may come to run, since it may end the run.
void mark_scripted_scenes(const Builder& builder);

/// Warns of changes by tunings and `--set` that no rule will read.
void review_changes(const Builder& builder);

} // namespace npcsim
