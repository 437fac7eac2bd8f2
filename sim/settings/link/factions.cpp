#include "settings/link/builder.hpp"

#include <fmt/format.h>

#include <set>

namespace npcsim {
namespace {

FactionSet factions_with_players(const Content& content) {
    FactionSet found = find_row(content.factions, "players")->itself;
    for (const PlayerGroup& group : content.player_groups) {
        if (const Faction* faction = find_row(content.factions, group.loadout.faction)) found |= faction->itself;
    }
    return found;
}

} // namespace

void imply_factions(Settings& settings, Diagnostics& diagnostics) {
    Settings::Rows& factions = settings.rows(table_named("faction"));
    std::set<std::string> enemy_names;
    for (const auto& [name, row] : factions) {
        if (row.find("enemies") == nullptr) continue;
        for (const Value& enemy : row.value("enemies").list()) enemy_names.insert(enemy.text());
    }
    for (const std::string_view table : {"npc", "players"}) {
        for (const auto& [name, row] : settings.rows(table)) {
            const Setting* faction = row.find("faction");
            if (faction == nullptr || !enemy_names.contains(faction->value.text()) ||
                factions.contains(faction->value.text()))
                continue;
            factions[faction->value.text()].origin = faction->origin;
            diagnostics.warn(
                "factions have no table", faction->origin,
                fmt::format("there is no [faction.{}], so it fights only the factions that name it as an enemy",
                            faction->value.text()));
        }
    }
}

void link_factions(const Builder& builder) {
    std::vector<Faction>& factions = builder.content.factions;
    if (factions.size() > max_factions)
        fail(builder.origin(factions.back(), ""), fmt::format("there are over {} factions. Merge some.", max_factions));
    builder.name_rows(factions);
    for (std::size_t i = 0; i < factions.size(); ++i) factions[i].itself = FactionSet{1} << i;

    const FactionSet with_players = factions_with_players(builder.content);
    for (Faction& faction : factions) {
        for (const std::string& name : faction.enemy_names) {
            const Faction* enemy = builder.look_up(factions, "faction", name, faction, "enemies");
            if (enemy == &faction)
                builder.error(faction, "enemies",
                              "names the faction itself, whose members are allies. Split it in two.");
            if (enemy != nullptr)
                faction.enemies |= (name == "players" ? with_players : enemy->itself) & ~faction.itself;
        }
    }
    for (Faction& faction : factions) {
        for (const Faction& other : factions)
            faction.enemies |= (other.enemies & faction.itself) != 0 ? other.itself : 0;
    }
}

} // namespace npcsim
