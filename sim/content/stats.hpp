#pragma once

#include "content/keys.hpp"
#include "core/time.hpp"

namespace npcsim {

inline constexpr int max_size = 100;

/// The number keys of NPC types and player groups. Each may hold a formula, and a status may modify each.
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
    Period impact;
    Period attack_hold;
    Period flinch;
    Period life;
    std::int32_t slots = 8;
    std::int32_t slot_radius = 1;
    std::int32_t wander_radius = 5;
    std::int32_t pursue_radius = 16;
    Period idle;
    Period stand;
    Period give_up;
    std::int32_t flee_percent = 0;
    std::int32_t exp = 0;
    Period gather{3000};
    std::int32_t rest_percent = 0;
    std::int32_t rest_regen = 0;
    std::int32_t rebirth = 0;
    Period reaction;
    std::int32_t dodge_percent = 0;
    Period visit{2000};

    static void keys(auto& self, auto&& key) {
        key("level", self.level, "A label for reports, and a number for formulas.");
        key("hp", self.hp, "Maximum hit points, which each life starts with.", at_least(1));
        key("regen", self.regen, "Hit points that a wounded actor regains every rules.regen_ms.");
        key("attack_min", self.attack_min, "The lowest damage roll of an attack.");
        key("attack_max", self.attack_max, "The highest damage roll of an attack. 0: the actor has no basic attack.");
        key("defense", self.defense, "Lowers the damage that the actor takes.");
        key("accuracy", self.accuracy, "An attack hits with chance accuracy / (accuracy + the victim's avoid).");
        key("avoid", self.avoid, "Makes attacks on the actor miss. 0: every attack hits.");
        key("attack_range", self.attack_range, "How near an enemy must be for the actor to attack.", radius_range);
        key("alert_radius", self.alert_radius, "How far the actor sees.", radius_range);
        key("walk_ms", self.walk, "The time of a step at peace. 0: the actor does not walk.");
        key("run_ms", self.run, "The time of a step in a fight or under a command. 0: the actor does not run.");
        key("attack_ms", self.attack, "The time between attacks.");
        key("impact_ms", self.impact, "A basic attack lands this long after it is rolled.");
        key("attack_hold_ms", self.attack_hold, "The actor cannot walk for this long after it begins a basic attack.");
        key("flinch_ms", self.flinch,
            "A hit stops the actor's walking for this long, unless its last hold ended less than this long ago.");
        key("life_ms", self.life, "The actor dies this long after it spawns. 0: never.");
        key("size", self.size, "The radius of the actor's body, which adds to every range to and from the actor.",
            Range{0, max_size});
        key("slots", self.slots, "The number of attack slots round the actor, and of defence slots. 0: no limit.",
            Range{0, 1000});
        key("slot_radius", self.slot_radius,
            "The radius of the ring of slots. An attack with no more range than this is melee.", Range{1, 100});
    }

    static void npc_keys(auto& self, auto&& key) {
        key("wander_radius", self.wander_radius, "How far from home the NPC wanders. 0: not at all.", radius_range);
        key("pursue_radius", self.pursue_radius, "The leash: the NPC ends a chase this far from home.", radius_range);
        key("idle_ms", self.idle, "How long the NPC stays idle after it spawns.");
        key("stand_ms", self.stand, "The pause after a wander.");
        key("give_up_ms", self.give_up, "The NPC returns after this long without hurting its target. 0: never.");
        key("flee_percent", self.flee_percent, "The NPC flees below this share of its hit points.", share_range);
        key("exp", self.exp, "Experience for a kill, shared among the attackers by damage dealt.");
        key("gather_ms", self.gather, "How long a gather NPC takes to harvest.");
    }

    static void player_keys(auto& self, auto&& key) {
        key("rest_percent", self.rest_percent, "Between fights, a player rests below this share of its hit points.",
            share_range);
        key("rest_regen", self.rest_regen, "Hit points a second while resting, on top of regen.");
        key("rebirth", self.rebirth, "The players' number of rebirths, which some drops need.");
        key("reaction_ms", self.reaction, "How long a player takes to react.");
        key("dodge_percent", self.dodge_percent, "A player's chance to step out of an enemy's area or warm-up.",
            share_range);
        key("visit_ms", self.visit, "How long a player stays with a service NPC.");
    }

    /// Visits all keys, in the order of their slots.
    static void all_keys(auto& self, auto&& key) {
        keys(self, key);
        npc_keys(self, key);
        player_keys(self, key);
    }
};

} // namespace npcsim
