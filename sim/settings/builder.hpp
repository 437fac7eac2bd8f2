#pragma once

// The stages of `build_scenario`, each in a file of its own.

#include "settings/scenario.hpp"

#include <algorithm>

namespace npcsim {

struct Builder {
    const Settings& settings;
    const MapSet& maps;
    Diagnostics& diagnostics;
    Content& content;
    std::vector<RefreshPoint> refresh_points{};

    /// Where one of a row's keys was set.
    [[nodiscard]] const Origin& origin(const Definition& row, std::string_view key) const;
    /// "FILE, line N: npc.7.KEY PROBLEM".
    void error(const Definition& row, std::string_view key, std::string_view problem) const;

    /// The row of this name. If there is none: null, and an error that `path`, written at `where`, names it.
    template <class Defined>
    const Defined* look_up(const std::vector<Defined>& rows, std::string_view table, const std::string& name,
                           const Origin& where, const std::string& path) const {
        const auto found = std::partition_point(rows.begin(), rows.end(),
                                                [&](const Defined& row) { return RowOrder{}(row.row, name); });
        if (found != rows.end() && found->row == name) return &*found;
        report_unknown(table, name, where, path);
        return nullptr;
    }
    template <class Defined>
    const Defined* look_up(const std::vector<Defined>& rows, std::string_view table, const std::string& name,
                           const Definition& row, std::string_view key) const {
        return look_up(rows, table, name, origin(row, key), row.key + '.' + std::string(key));
    }

    void report_unknown(std::string_view table, const std::string& name, const Origin& where,
                        const std::string& path) const;
};

/// Makes roles on demand, one for each pair of type and profile.
class RoleMaker {
public:
    /// Checks every type and group, used or not.
    explicit RoleMaker(Builder& builder);

    /// Null after an error.
    const Role* role_for(const RefreshPoint& point);
    const Role* role_for(const PlayerGroup& group);

private:
    Role npc_role(const NpcType& type);
    Role player_role(const PlayerGroup& group);
    void link_stats(Role& role);
    const Profile* profile(const Definition& row, const std::string& name);
    const Role* keep(Role role);

    Builder& builder_;
    std::map<std::pair<const Definition*, const Profile*>, const Role*> made_;
    std::map<const Definition*, std::uint32_t> subjects_;
};

void build_spawns(Builder& builder, RoleMaker& roles);
void build_commands(Builder& builder);

/// Warns of changes by tunings and `--set` that no rule will read.
void review_changes(const Builder& builder);

} // namespace npcsim
