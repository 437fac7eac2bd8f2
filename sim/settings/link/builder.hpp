#pragma once

// Linking turns settings into content: it checks them against each other, and resolves names to pointers. This header
// declares the stages of `build_scenario`, each of which has a file of its own.

#include "settings/link/scenario.hpp"
#include "settings/name_index.hpp"

#include <algorithm>
#include <tuple>

namespace npcsim {

/// Finds a row by name in a table that is sorted by `RowOrder`. Returns null if there is none.
template <class Defined> const Defined* find_row(const std::vector<Defined>& rows, const std::string& name) {
    const auto found =
        std::partition_point(rows.begin(), rows.end(), [&](const Defined& row) { return RowOrder{}(row.row, name); });
    return found != rows.end() && found->row == name ? &*found : nullptr;
}

/// Thrown in place of an error that is only a consequence of one that has already been reported.
struct FollowOnError : std::exception {};

/// What every stage of linking works with.
struct Builder {
    const Settings& settings;
    const MapSet& maps;
    Diagnostics& diagnostics;
    Content& content;
    std::vector<RefreshPoint> refresh_points{};
    /// Set when an error kept a spawn out of the content. An id that seems unknown may then be right.
    bool lost_spawns = false;
    // These caches are filled on first use.
    mutable std::map<std::string, NameIndex, std::less<>> names_by_table{};
    mutable std::map<const RefreshPoint*, const Spawn*> templates_by_point{};
    mutable std::map<const Grid*, bool> grids_with_open_cell{};

    /// A summon or an area, for which a spawn template is made once there are roles.
    struct SpawningEffect {
        Effect* effect = nullptr;
        Origin origin;
        std::string npc_key; // the setting that names its NPC type
    };
    mutable std::vector<SpawningEffect> spawning_effects{};
    /// The variables that formulas read, each with the first formula that does.
    mutable std::map<std::string, std::pair<std::string, Origin>> variables_read{};
    /// The words that `outcome`, `skill.name` and each of the skills' values can be. A value without any is a number.
    mutable std::vector<std::string> outcome_words{};
    mutable std::vector<std::string> skill_words{};
    mutable std::vector<std::vector<std::string>> value_words{};
    /// The words that `npc` can be. It is empty, and `npc` is a number, unless a type has a text id.
    mutable std::vector<std::string> type_words{};
    /// The slots by the names that formulas and modifiers use. A stat hides a built-in key of the same name.
    mutable std::map<std::string, std::uint32_t> slots_by_name{};

    [[nodiscard]] const Row& row_of(const Definition& row) const;
    /// Returns where an entry of a list was written.
    [[nodiscard]] Origin entry_origin(const Definition& row, std::string_view key, std::size_t index) const;
    /// Returns where one of a row's keys was set.
    [[nodiscard]] const Origin& origin(const Definition& row, std::string_view key) const;
    /// Reports an error in the form "FILE, line N: npc.7.KEY PROBLEM".
    void error(const Definition& row, std::string_view key, std::string_view problem) const;

    /// Finds a row by name. If there is none, reports an error about the key `path`, written at `where`, and returns
    /// null.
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

    /// Returns the hash by which state holds a name, and remembers the text so that recordings and events can show it.
    Name register_name(const std::string& text, const Origin& where) const;
    /// Like `register_name`, for the path of an effect or an entry. Nobody could rename that, so it avoids a clash by
    /// itself.
    Name register_path(std::string path) const;
    template <class Defined> void name_rows(std::vector<Defined>& rows) const {
        for (Defined& row : rows) row.name = register_name(row.row, origin(row, ""));
    }
    /// Returns null for `Name::none`.
    [[nodiscard]] const Profile* profile_named(Name name) const;
    [[nodiscard]] bool has_open_cell(const Grid& grid) const;

    /// Returns the last sentence of an error about a name that no row of a table has.
    [[nodiscard]] std::string suggest_row(std::string_view table, std::string_view name) const;
    void report_unknown(std::string_view table, const std::string& name, const Origin& where,
                        const std::string& path) const;
};

/// Checks that a command, a condition or an action has the keys that its kind takes. Throws InputError.
struct ArgumentCheck {
    std::string subject; // such as "the command 'move'"
    void operator()(const char* key, bool given, bool needed, bool allowed = false) const;
};

/// Makes roles on demand, one for each combination of type, profile and faction.
class RoleMaker {
public:
    /// Checks every NPC type and player group, used or not.
    explicit RoleMaker(Builder& builder);

    /// Each `role_for` returns null after reporting an error.
    const Role* role_for(const RefreshPoint& point);
    const Role* role_for(const PlayerGroup& group);
    /// If `ai` is null, the role has the type's own profile.
    const Role* role_for(const NpcType& type, const Profile* ai);
    /// Returns the minion's role in its master's faction, unless the minion's type names a faction itself.
    const Role* as_minion_of(const Role& minion, const Role& master);
    const Role* area_role(const Effect& effect);
    /// Finds a profile by name or number. If there is none, reports an error at `row`'s `key` and returns null.
    const Profile* profile(const Definition& row, std::string_view key, const std::string& name);

private:
    Role npc_role(const NpcType& type);
    Role player_role(const PlayerGroup& group);
    void link_stats(Role& role);
    const Role* keep(Role role);

    Builder& builder_;
    std::map<std::tuple<const NpcType*, const Profile*, const Faction*>, const Role*> roles_;
    std::map<const Definition*, std::uint32_t> subjects_;
    std::map<std::int64_t, const Profile*> profiles_by_number_;
};

/// Adds a row for each undefined faction that has members and is another faction's enemy. This is the first stage.
void imply_factions(Settings& settings, Diagnostics& diagnostics);
void link_factions(const Builder& builder);
/// Links the stats, lookups, resources, named formulas and damage types.
void link_game_model(const Builder& builder);
void link_lookup(const Builder& builder, Lookup& lookup);
void link_statuses(const Builder& builder);
void link_skills(const Builder& builder);
/// Works out the numbers of every NPC type and player group, and links their skills and priority lists.
void link_loadouts(const Builder& builder);
/// Warns of a variable that a formula reads and nothing sets.
void review_variables_read(const Builder& builder);
void link_drops(const Builder& builder);
void link_prices(const Builder& builder);
/// Reads the settings that own metrics name, and puts each own metric after those that it reads.
void link_own_metrics(const Builder& builder);
void link_scripts(const Builder& builder);
void link_spawns(Builder& builder, RoleMaker& roles);
/// Works out where a row's actors start, but gives them no ids. Returns nothing after reporting an error.
std::optional<Spawn> lay_out_spawn(const Builder& builder, const Definition& row, const Placement& placement,
                                   const Role* role);
std::optional<Spawn> lay_out_spawn(const Builder& builder, RoleMaker& roles, const RefreshPoint& point);
/// Checks a pet's master, and puts the pet in the master's faction. The spawns must already have their ids.
void link_master(const Builder& builder, RoleMaker& roles, const Definition& row, Spawn& spawn);
/// Makes the spawn templates of skills' summons and areas, and of the refresh points that scripts name.
void link_spawn_templates(const Builder& builder, RoleMaker& roles);
/// Links the summons of NPCs' priority lists that something in the scenario can cast. A bestiary has many others, whose
/// types and drops would only fill the metrics with zeros. Those keep no template.
void link_reachable_summons(const Builder& builder, RoleMaker& roles);
/// Returns the spawn template that copies a refresh point, and makes it on first use. Returns null after an error.
const Spawn* spawn_template_of(const Builder& builder, RoleMaker& roles, const RefreshPoint& point);
const Spawn* add_spawn_template(const Builder& builder, Spawn spawn_template, const std::string& name,
                                const Origin& where);
void link_triggers(const Builder& builder, RoleMaker& roles);
void link_commands(Builder& builder);

/// Marks the scenes in which a script could ever run, since a script may end the run.
void mark_scripted_scenes(const Builder& builder);

/// Warns of changes made by tunings and `--set` that no rule will read.
void review_changes(const Builder& builder);

} // namespace npcsim
