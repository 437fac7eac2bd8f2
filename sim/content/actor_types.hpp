#pragma once

// The settings of NPC types, refresh points, player groups and jobs.

#include "content/keys.hpp"
#include "core/time.hpp"
#include "core/words.hpp"

#include <optional>
#include <vector>

namespace npcsim {

/// The settings that NPCs and players both have.
struct Stats {
    std::int32_t level = 1;
    std::int32_t hp = 100;
    std::int32_t regen = 0;
    std::int32_t attack_min = 0;
    std::int32_t attack_max = 0;
    std::int32_t defense = 0;
    std::int32_t accuracy = 100;
    std::int32_t avoid = 0;
    std::int32_t attack_range = 1;
    std::int32_t alert_radius = 8;
    std::int32_t size = 0;
    Period walk{400};
    Period run{200};
    Period attack{1000};
    Period life;
    std::vector<std::string> skills;
    std::string faction;
    std::int32_t slots = 8;
    std::int32_t slot_radius = 1;

    static void keys(auto& self, auto&& key) {
        key("level", self.level, "A label, for reports.");
        key("hp", self.hp, "Maximum hit points, which each life starts with.", at_least(1));
        key("regen", self.regen, "Hit points that a wounded actor regains every rules.regen_ms.");
        key("attack_min", self.attack_min, "The lowest damage roll of an attack.");
        key("attack_max", self.attack_max, "The highest damage roll of an attack. 0: the actor never attacks.");
        key("defense", self.defense, "Lowers the damage that the actor takes.");
        key("accuracy", self.accuracy, "An attack hits with chance accuracy / (accuracy + the victim's avoid).");
        key("avoid", self.avoid, "Makes attacks on the actor miss. 0: every attack hits.");
        key("attack_range", self.attack_range, "How near an enemy must be for the actor to attack.", radius_range);
        key("alert_radius", self.alert_radius, "How far the actor sees.", radius_range);
        key("walk_ms", self.walk, "The time of a step at peace. 0: the actor does not walk.");
        key("run_ms", self.run, "The time of a step in a fight or under a command. 0: the actor does not run.");
        key("attack_ms", self.attack, "The time between attacks.");
        key("life_ms", self.life, "The actor dies this long after it spawns. 0: never.");
        key("skills", self.skills, "The skills that the actor uses.");
        key("faction", self.faction, "The actor's faction. Unset: its master's, or else monsters or players.");
        key("size", self.size, "The radius of the actor's body, which adds to every range to and from the actor.",
            Range{0, 100});
        key("slots", self.slots, "The number of attack slots round the actor, and of defence slots. 0: no limit.",
            Range{0, 1000});
        key("slot_radius", self.slot_radius,
            "The radius of the ring of slots. An attack with no more range than this is melee.", Range{1, 100});
    }
};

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
    std::vector<std::string> tags;
    Stats stats;
    std::int32_t wander_radius = 5;
    std::int32_t pursue_radius = 16;
    Period idle;
    Period stand;
    Period give_up;
    std::int32_t flee_percent = 0;
    std::int32_t exp = 0;
    std::string ai = "classic";
    std::vector<std::string> drops;
    bool map_boss = false;
    bool gold = false;
    std::string script;
    Service service = Service::shop;
    std::vector<std::int32_t> shops;
    std::vector<std::int32_t> quests;
    Period gather{3000};

    std::int32_t id = 0;

    static void keys(auto& self, auto&& key) {
        key("name", self.name, "A label, for reports.");
        key("kind", self.kind,
            "A monster moves and fights, and a gun fires shells. Service and gather NPCs cannot be attacked.");
        key("rank", self.rank, "A label, for reports.");
        key("tags", self.tags, "Labels by which npc.@TAG.KEY picks types.");
        Stats::keys(self.stats, key);
        key("wander_radius", self.wander_radius, "How far from home the NPC wanders. 0: not at all.", radius_range);
        key("pursue_radius", self.pursue_radius, "The leash: the NPC ends a chase this far from home.", radius_range);
        key("idle_ms", self.idle, "How long the NPC stays idle after it spawns.");
        key("stand_ms", self.stand, "The pause after a wander.");
        key("give_up_ms", self.give_up, "The NPC returns after this long without hurting its target. 0: never.");
        key("flee_percent", self.flee_percent, "The NPC flees below this share of its hit points.", share_range);
        key("exp", self.exp, "Experience for a kill, shared among the attackers by damage dealt.");
        key("ai", self.ai, "The NPC's AI profile, by name or number.");
        key("drops", self.drops, "The drop groups that are rolled when the NPC is killed, once each.");
        key("map_boss", self.map_boss, "Whether the NPC's death and respawn are announced.");
        key("gold", self.gold, "Whether the NPC's respawn is announced.");
        key("script", self.script, "A Lua file, or a row of [script]. A number that names no row is no script.");
        key("service", self.service, "What a service NPC offers.");
        key("shops", self.shops, "A service NPC's shop ids.");
        key("quests", self.quests, "A service NPC's quest ids.");
        key("gather_ms", self.gather, "How long a gather NPC takes to harvest.");
    }
};

/// The settings that refresh points and player groups share: where actors spawn, how many, and how often.
struct Placement {
    std::optional<std::int32_t> id;
    std::string scene;
    std::optional<Cell> at;
    std::int32_t count = 1;
    Extent spread;
    Period respawn;
    std::vector<Cell> waypoints;

    static void keys(auto& self, auto&& key) {
        key("id", self.id, "The first actor's id; the others follow. Unset: the id comes from the row's name.");
        key("scene", self.scene, "The scene to spawn in. It may be left out if there is only one.");
        key("at", self.at, "The cell to spawn on. Required.", coordinate_range);
        key("count", self.count, "How many actors the row spawns.", Range{0, max_actors});
        key("spread", self.spread, "Each actor spawns on a random open cell within at ± spread.", radius_range);
        key("respawn_ms", self.respawn, "The wait before a respawn. 0: never.");
        key("waypoints", self.waypoints, "The cells that a patrol or a route bot walks round.", coordinate_range);
    }
};

struct RefreshPoint : Definition {
    std::optional<std::int32_t> npc;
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
    std::vector<std::int32_t> prey; // sorted by linking
    std::int32_t rest_percent = 0;
    std::int32_t rest_regen = 0;
    std::string party;
    std::int32_t rebirth = 0;
    Period reaction;
    std::int32_t dodge_percent = 0;
    Period visit{2000};

    static void keys(auto& self, auto&& key) {
        key("base", self.base, "Another group to copy, except for its id. A template has count = 0.");
        key("behavior", self.behavior, "The bot that plays the group's players.");
        key("job", self.job, "The players' job, which scales the hate that they earn.");
        Placement::keys(self.placement, key);
        Stats::keys(self.stats, key);
        key("prey", self.prey, "The NPC types that the players hunt, harvest or visit. Empty: all.");
        key("rest_percent", self.rest_percent, "Between fights, a player rests below this share of its hit points.",
            share_range);
        key("rest_regen", self.rest_regen, "Hit points a second while resting, on top of regen.");
        key("party", self.party, "The players of one party share a target.");
        key("rebirth", self.rebirth, "The players' number of rebirths, which some drops need.");
        key("reaction_ms", self.reaction, "How long a player takes to react.");
        key("dodge_percent", self.dodge_percent, "A player's chance to step out of an enemy's area or warm-up.",
            share_range);
        key("visit_ms", self.visit, "How long a player stays with a service NPC.");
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
