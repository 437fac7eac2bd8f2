#pragma once

// The settings of NPC types, refresh points, player groups and jobs.

#include "content/keys.hpp"
#include "content/loadout.hpp"
#include "content/stats.hpp"
#include "core/time.hpp"
#include "core/words.hpp"

#include <optional>
#include <vector>

namespace npcsim {

enum class NpcKind : std::uint8_t { monster, gun, service, gather };
constexpr auto words_for(NpcKind) { return words("monster", "gun", "service", "gather"); }

enum class Service : std::uint8_t { shop, warehouse, auction, quest };
constexpr auto words_for(Service) { return words("shop", "warehouse", "auction", "quest"); }

enum class Rank : std::uint8_t { normal, elite, boss };
constexpr auto words_for(Rank) { return words("normal", "elite", "boss"); }

struct NpcType : Definition {
    std::string name;
    NpcKind kind = NpcKind::monster;
    Rank rank = Rank::normal;
    Stats stats;
    Loadout loadout;
    std::string ai = "classic";
    std::vector<std::string> drops;
    bool map_boss = false;
    bool gold = false;
    std::string script;
    Service service = Service::shop;
    std::vector<std::int32_t> shops;
    std::vector<std::int32_t> quests;

    /// The number by which state knows the type. For a text id it is that text's `Name`, with the sign bit set.
    std::int32_t id = 0;

    [[nodiscard]] bool has_text_id() const { return id < 0; }

    static void keys(auto& self, auto&& key) {
        key("name", self.name, "A label, for reports.");
        key("kind", self.kind,
            "A monster moves and fights, and a gun fires shells. Service and gather NPCs cannot be attacked.");
        key("rank", self.rank, "A label, for reports and formulas.");
        Stats::keys(self.stats, key);
        Stats::npc_keys(self.stats, key);
        Loadout::keys(self.loadout, key);
        key("ai", self.ai, "The NPC's AI profile, by name or number.");
        key("drops", self.drops, "The drop groups that are rolled when the NPC is killed, once each.");
        key("map_boss", self.map_boss, "Whether the NPC's death and respawn are announced.");
        key("gold", self.gold, "Whether the NPC's respawn is announced.");
        key("script", self.script, "A Lua file, or a row of [script]. A number that names no row is no script.");
        key("service", self.service, "What a service NPC offers.");
        key("shops", self.shops, "A service NPC's shop ids.");
        key("quests", self.quests, "A service NPC's quest ids.");
    }
};

/// The settings that refresh points and player groups share: where actors spawn, how many, and how often.
struct Placement {
    std::optional<std::int32_t> id;
    std::string scene;
    std::optional<Cell> at;
    std::int32_t count = 1;
    Extent spread;
    Amount respawn;
    std::vector<Cell> waypoints;

    static void keys(auto& self, auto&& key) {
        key("id", self.id, "The first actor's id; the others follow. Unset: the id comes from the row's name.");
        key("scene", self.scene, "The scene to spawn in. It may be left out if there is only one.");
        key("at", self.at, "The cell to spawn on. Required.", coordinate_range);
        key("count", self.count, "How many actors the row spawns.", Range{0, max_actors});
        key("spread", self.spread, "Each actor spawns on a random open cell within at ± spread.", radius_range);
        key("respawn_ms", self.respawn, "The wait before a respawn. 0: never. A formula is rolled at each death.");
        key("waypoints", self.waypoints, "The cells that a patrol or a route bot walks round.", coordinate_range);
    }
};

struct RefreshPoint : Definition {
    std::optional<TypeId> npc;
    Placement placement;
    std::string ai;
    std::optional<Rect> region;
    std::optional<std::int32_t> master;

    static void keys(auto& self, auto&& key) {
        key("npc", self.npc, "The NPC type. Required.");
        Placement::keys(self.placement, key);
        key("ai", self.ai, "A profile to use instead of the NPC type's.");
        key("region", self.region, "For the leash region: [x, y, width, height]. Unset: at ± spread.",
            Range{0, max_map_side});
        key("master", self.master, "The id of the actor that these NPCs belong to.");
    }
};

enum class Behavior : std::uint8_t { stand, roam, hunt, kite, tank, heal, gather, route };
constexpr auto words_for(Behavior) { return words("stand", "roam", "hunt", "kite", "tank", "heal", "gather", "route"); }

struct PlayerGroup : Definition {
    std::string base;
    Behavior behavior = Behavior::stand;
    std::string job;
    Placement placement;
    Stats stats;
    Loadout loadout;
    std::vector<TypeId> prey;
    std::vector<std::int32_t> prey_ids; // sorted by linking
    std::string party;

    static void keys(auto& self, auto&& key) {
        key("base", self.base, "Another group to copy, except for its id. A template has count = 0.");
        key("behavior", self.behavior, "The bot that plays the group's players.");
        key("job", self.job, "The players' job, which scales the hate that they earn.");
        Placement::keys(self.placement, key);
        Stats::keys(self.stats, key);
        Stats::player_keys(self.stats, key);
        Loadout::keys(self.loadout, key);
        key("prey", self.prey, "The NPC types that the players hunt, harvest or visit. Empty: all.");
        key("party", self.party, "The players of one party share a target.");
    }
};

struct Job : Definition {
    std::int32_t hate_percent = 100;

    static void keys(auto& self, auto&& key) {
        key("hate_percent", self.hate_percent, "Scales the hate that players with this job earn by damage.",
            factor_range);
    }
};

} // namespace npcsim
