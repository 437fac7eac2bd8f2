#include "world/changed_roles.hpp"

namespace npcsim {
namespace {

template <class Row> const Row* named_or(const Content& content, Name name, const Row* otherwise) {
    const Row* row = name != Name::none ? content.named<Row>(name) : nullptr;
    return row != nullptr ? row : otherwise;
}

NpcKind kind_named_or(Name name, NpcKind otherwise) {
    for (std::size_t i = 0; name != Name::none && i < count_of<NpcKind>; ++i) {
        if (name_of(words_of<NpcKind>[i]) == name) return static_cast<NpcKind>(i);
    }
    return otherwise;
}

} // namespace

const Role& ChangedRoles::role_for(const Content& content, const Role& base, const Identity& identity) {
    const std::tuple traits(named_or(content, identity.ai, base.ai), named_or(content, identity.faction, base.faction),
                            kind_named_or(identity.kind, base.kind), named_or(content, identity.script, base.script));
    if (traits == std::tuple(base.ai, base.faction, base.kind, base.script)) return base;

    const auto [entry, is_new] = roles_.try_emplace(std::tuple_cat(std::tuple(base.npc, base.area), traits), base);
    Role& role = entry->second;
    if (is_new) {
        std::tie(role.ai, role.faction, role.kind, role.script) = traits;
        role.derive(content.tick_length());
    }
    return role;
}

} // namespace npcsim
