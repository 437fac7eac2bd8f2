#pragma once

#include "content/keys.hpp"
#include "core/ids.hpp"
#include "core/time.hpp"
#include "core/words.hpp"

#include <optional>

namespace npcsim {

enum class Wake : std::uint8_t { always, near_players };
constexpr auto words_for(Wake) { return words("always", "near_players"); }

enum class Peace : std::uint8_t { wander, roam, patrol, stand, follow, stroll };
constexpr auto words_for(Peace) { return words("wander", "roam", "patrol", "stand", "follow", "stroll"); }

enum class Targeting : std::uint8_t { hate, first, nearest, weakest };
constexpr auto words_for(Targeting) { return words("hate", "first", "nearest", "weakest"); }

enum class Fight : std::uint8_t { direct, tactical, artillery, none };
constexpr auto words_for(Fight) { return words("direct", "tactical", "artillery", "none"); }

enum class SkillChoice : std::uint8_t { random, best };
constexpr auto words_for(SkillChoice) { return words("random", "best"); }

enum class Leash : std::uint8_t { home, engage, region, target };
constexpr auto words_for(Leash) { return words("home", "engage", "region", "target"); }

enum class ReturnBy : std::uint8_t { teleport, walk, stay };
constexpr auto words_for(ReturnBy) { return words("teleport", "walk", "stay"); }

enum class ProvokedBy : std::uint8_t { attack, damage };
constexpr auto words_for(ProvokedBy) { return words("attack", "damage"); }

/// An AI profile: the choices that decide how an NPC behaves. Any profile fits any NPC type.
struct Profile : Definition {
    std::string base;
    std::optional<std::int32_t> number;
    Wake wake = Wake::always;
    Peace peace = Peace::wander;
    bool aggressive = true;
    bool flees = true;
    Targeting target = Targeting::hate;
    Fight fight = Fight::direct;
    SkillChoice skill = SkillChoice::random;
    Leash leash = Leash::home;
    ReturnBy return_by = ReturnBy::teleport;
    bool heal_on_return = false;
    bool look_before_return = false;
    bool dismiss_summons_on_return = false;
    bool reset_cooldowns_on_return = false;
    bool calls_help = false;
    bool assist = false;
    bool defends_master = false;
    bool travels_with_master = false;
    std::int32_t help_radius = 8;
    std::int32_t flee_percent = 0;
    Period flee{3000};
    Period pursue;
    Period reselect{1000};
    Period min_state;
    Period think;
    ProvokedBy provoked_by = ProvokedBy::attack;
    Period stroll_variance;
    bool opens_with_basic_attack = false;
    Period peace_skill;
    std::int32_t skill_every_steps = 0;

    Name name = Name::none;

    static void keys(auto& self, auto&& key) {
        key("base", self.base, "A profile to start from.");
        key("number", self.number, "The AI type by which a dictionary file names this profile.");
        key("wake", self.wake, "Whether the NPC is dormant while no player is within its nine screens.");
        key("peace", self.peace, "What the NPC does between fights.");
        key("aggressive", self.aggressive, "Whether the NPC starts fights, or only fights back.");
        key("flees", self.flees, "Whether the NPC flees when it falls below flee_percent.");
        key("flee_percent", self.flee_percent, "The flee_percent for NPC types whose own is 0.", share_range);
        key("flee_ms", self.flee, "How long the NPC flees before it fights on.");
        key("target", self.target, "Which enemy on its hate list the NPC attacks.");
        key("fight", self.fight, "How the NPC fights.");
        key("skill", self.skill, "How the NPC picks a skill.");
        key("reselect_ms", self.reselect, "How often the NPC picks its best skill anew.");
        key("leash", self.leash,
            "What the leash is measured from: home, the cell where the fight began, the spawn's region, or the "
            "target.");
        key("pursue_ms", self.pursue, "The NPC returns after chasing for this long. 0: never.");
        key("return_by", self.return_by, "How the NPC gets home. With stay, it remains where the fight ended.");
        key("heal_on_return", self.heal_on_return, "Whether a return restores the NPC to full HP.");
        key("look_before_return", self.look_before_return,
            "Whether an NPC with no enemy left to fight looks for a new one before it returns.");
        key("dismiss_summons_on_return", self.dismiss_summons_on_return, "Whether a return kills the NPC's summons.");
        key("reset_cooldowns_on_return", self.reset_cooldowns_on_return, "Whether a return ends the NPC's cooldowns.");
        key("calls_help", self.calls_help, "Whether the NPC calls its allies when it is hit.");
        key("help_radius", self.help_radius, "How far a call for help carries.", radius_range);
        key("assist", self.assist, "Whether the NPC answers its allies' calls for help.");
        key("defends_master", self.defends_master,
            "Whether the NPC fights its master's target and its master's attackers.");
        key("travels_with_master", self.travels_with_master,
            "Whether a player's pet or summon goes along when the player teleports or respawns.");
        key("min_state_ms", self.min_state,
            "The NPC stays in each state at least this long, unless it dies or is hurt at peace.");
        key("think_ms", self.think,
            "Above 0, the NPC starts a fight, and acts again after a skill, only when a clock of this period strikes.");
        key("provoked_by", self.provoked_by, "Whether any attack makes an enemy, or only one that does damage.");
        key("stroll_variance_ms", self.stroll_variance, "The most that a roll adds to stand_ms before each stroll.");
        key("opens_with_basic_attack", self.opens_with_basic_attack,
            "Whether the NPC makes a basic attack on coming into range, before it tries its priority list.");
        key("peace_skill_ms", self.peace_skill, "Above 0, the NPC tries its priority list only this often at peace.");
        key("skill_every_steps", self.skill_every_steps,
            "Above 0, the NPC tries its priority list after each so many steps, and at no other time in a chase.");
    }

    /// Whether an NPC with this profile belongs where its patrol or its master has taken it, and not at its home.
    [[nodiscard]] bool has_moving_post() const { return peace == Peace::patrol || peace == Peace::follow; }
};

} // namespace npcsim
