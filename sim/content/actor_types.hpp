#pragma once

#include "content/keys.hpp"
#include "core/time.hpp"
#include "core/words.hpp"

#include <optional>
#include <vector>

namespace npcsim {

/// The numbers that NPCs and players both have.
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
        key("hp", self.hp, "Hit points at birth.", at_least(1));
        key("regen", self.regen, "Hit points regained every rules.regen_ms while wounded.");
        key("attack_min", self.attack_min, "The lowest roll of a blow.");
        key("attack_max", self.attack_max, "The highest roll of a blow. 0: it never attacks.");
        key("defense", self.defense, "Lowers the damage that it takes.");
        key("accuracy", self.accuracy, "Its blows hit with chance accuracy / (accuracy + avoid).");
        key("avoid", self.avoid, "Makes blows miss it. 0: all hit.");
        key("attack_range", self.attack_range, "How near an enemy must be for it to attack.", radius_range);
        key("alert_radius", self.alert_radius, "How far it sees.", radius_range);
        key("walk_ms", self.walk, "The time of a step at peace. 0: it does not walk.");
        key("run_ms", self.run, "The time of a step in a fight or under a command. 0: it does not run.");
        key("attack_ms", self.attack, "The time between its attacks.");
        key("life_ms", self.life, "It dies this long after its birth. 0: never.");
        key("skills", self.skills, "The skills that it uses.");
        key("faction", self.faction, "Its faction. Unset: its master's, or else monsters or players.");
        key("size", self.size, "The radius of its body, which adds to every range to and from it.", Range{0, 100});
        key("slots", self.slots, "Its attack slots, and as many defence slots. 0: no limit.", Range{0, 1000});
        key("slot_radius", self.slot_radius, "The radius of their ring. An attack with no more range is melee.",
            Range{1, 100});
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
        key("kind", self.kind, "A monster has states, and a gun shells. The other two cannot be attacked.");
        key("rank", self.rank, "A label, for reports.");
        key("tags", self.tags, "Labels by which npc.@TAG.KEY picks types.");
        Stats::keys(self.stats, key);
        key("wander_radius", self.wander_radius, "How far from home it wanders. 0: not at all.", radius_range);
        key("pursue_radius", self.pursue_radius, "This far from home it is leashed.", radius_range);
        key("idle_ms", self.idle, "How long it is dazed after its birth.");
        key("stand_ms", self.stand, "Its pause after a wander.");
        key("give_up_ms", self.give_up, "It is leashed after this long without hurting its target. 0: never.");
        key("flee_percent", self.flee_percent, "It flees below this share of its hit points.", share_range);
        key("exp", self.exp, "Experience, shared among its attackers by damage dealt.");
        key("ai", self.ai, "Its profile, by name or number.");
        key("drops", self.drops, "The drop groups that its death rolls, once each.");
        key("map_boss", self.map_boss, "It announces its death and its respawn.");
        key("gold", self.gold, "It announces its respawn.");
        key("script", self.script, "A Lua file, or a row of [script]. A number that names no row is no script.");
        key("service", self.service, "What a service NPC offers.");
        key("shops", self.shops, "A service NPC's shop ids.");
        key("quests", self.quests, "A service NPC's quest ids.");
        key("gather_ms", self.gather, "How long a gather NPC takes to harvest.");
    }
};

/// Where, how many and how often: what refresh points and groups of players have in common.
struct Placement {
    std::optional<std::int32_t> id;
    std::string scene;
    std::optional<Cell> at;
    std::int32_t count = 1;
    Extent spread;
    Period respawn;
    std::vector<Cell> waypoints;

    static void keys(auto& self, auto&& key) {
        key("id", self.id, "The first actor's id; the others follow. Unset: it comes from the row's name.");
        key("scene", self.scene, "Its scene. It may be left out where there is only one.");
        key("at", self.at, "Its cell. Required.", coordinate_range);
        key("count", self.count, "How many actors it stands for.", Range{0, max_actors});
        key("spread", self.spread, "Each starts on a random open cell of at ± this.", radius_range);
        key("respawn_ms", self.respawn, "The wait for a new life. 0: never.");
        key("waypoints", self.waypoints, "The round of a patrol, or of a route bot.", coordinate_range);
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
        key("ai", self.ai, "A profile to use instead of its type's.");
        key("region", self.region, "For the leash region: [x, y, width, height]. Unset: at ± spread.",
            Range{0, max_map_side});
        key("master", self.master, "The id of the actor that it belongs to.");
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
    std::vector<std::int32_t> prey;
    std::int32_t rest_percent = 0;
    std::int32_t rest_regen = 0;
    std::string party;
    std::int32_t rebirth = 0;
    Period reaction;
    std::int32_t dodge_percent = 0;
    Period visit{2000};

    static void keys(auto& self, auto&& key) {
        key("base", self.base, "Another group to copy, all but its id. A template has count = 0.");
        key("behavior", self.behavior, "Which bot plays them.");
        key("job", self.job, "Their job, which scales the hate that they earn.");
        Placement::keys(self.placement, key);
        Stats::keys(self.stats, key);
        key("prey", self.prey, "The NPC types that they go for. Empty: all.");
        key("rest_percent", self.rest_percent, "Between fights they rest below this share of their hit points.",
            share_range);
        key("rest_regen", self.rest_regen, "Hit points a second while resting, on top of regen.");
        key("party", self.party, "The players of one party share a target.");
        key("rebirth", self.rebirth, "Their number of rebirths, which some drops need.");
        key("reaction_ms", self.reaction, "How long they take to answer what happens.");
        key("dodge_percent", self.dodge_percent, "Their chance to step out of an area or a warm-up.", share_range);
        key("visit_ms", self.visit, "How long they stay with a service NPC.");
    }
};

struct Job : Definition {
    std::int32_t hate_percent = 100;

    static void keys(auto& self, auto&& key) {
        key("hate_percent", self.hate_percent, "Scales the hate that its players' damage earns.", factor_range);
    }
};

} // namespace npcsim
