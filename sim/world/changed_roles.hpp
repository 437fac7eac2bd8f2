#pragma once

#include "content/content.hpp"
#include "world/optional_state.hpp"

#include <map>
#include <tuple>

namespace npcsim {

/// The roles that a scene makes at run time, for NPCs whose profile, faction, kind or script has been changed.
class ChangedRoles {
public:
    /// `base` with the changes that `identity` names. The role lives as long as this object.
    const Role& role_for(const Content& content, const Role& base, const Identity& identity);

private:
    using Key = std::tuple<const NpcType*, const Effect*, const Profile*, const Faction*, NpcKind, const Script*>;

    std::map<Key, Role> roles_;
};

} // namespace npcsim
