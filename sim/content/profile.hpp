#pragma once

#include "content/keys.hpp"
#include "core/ids.hpp"
#include "core/time.hpp"
#include "core/words.hpp"

#include <optional>

namespace npcsim {

enum class Wake : std::uint8_t { always, near_players };
constexpr auto words_for(Wake) { return words("always", "near_players"); }

enum class Peace : std::uint8_t { wander, roam, patrol, stand, follow };
constexpr auto words_for(Peace) { return words("wander", "roam", "patrol", "stand", "follow"); }

enum class Targeting : std::uint8_t { hate, first, nearest, weakest };
constexpr auto words_for(Targeting) { return words("hate", "first", "nearest", "weakest"); }

enum class Fight : std::uint8_t { direct, tactical, artillery, none };
constexpr auto words_for(Fight) { return words("direct", "tactical", "artillery", "none"); }

enum class SkillChoice : std::uint8_t { random, best };
constexpr auto words_for(SkillChoice) { return words("random", "best"); }

enum class Leash : std::uint8_t { home, engage, region };
constexpr auto words_for(Leash) { return words("home", "engage", "region"); }

enum class ReturnBy : std::uint8_t { teleport, walk };
constexpr auto words_for(ReturnBy) { return words("teleport", "walk"); }

/// How an NPC thinks: one part for each slot. Any profile fits any type.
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
    bool calls_help = false;
    bool assist = false;
    bool defends_master = false;
    std::int32_t help_radius = 8;
    std::int32_t flee_percent = 0;
    Period flee{3000};
    Period pursue;
    Period reselect{1000};
    Period min_state;

    Name name = Name::none;

    static void keys(auto& self, auto&& key) {
        key("base", self.base, "A profile to start from.");
        key("number", self.number, "The AI type by which a dictionary file names this profile.");
        key("wake", self.wake, "Whether it lies dormant while no player is within its nine screens.");
        key("peace", self.peace, "What it does between fights.");
        key("aggressive", self.aggressive, "Whether it starts fights, or only answers them.");
        key("flees", self.flees, "Whether it heeds flee_percent.");
        key("flee_percent", self.flee_percent, "For types whose own flee_percent is 0.", share_range);
        key("flee_ms", self.flee, "How long it runs before it fights on.");
        key("target", self.target, "Which enemy on its hate list it attacks.");
        key("fight", self.fight, "How it fights.");
        key("skill", self.skill, "How it picks a skill.");
        key("reselect_ms", self.reselect, "How often it picks its best skill anew.");
        key("leash", self.leash, "What a chase may not stray from.");
        key("pursue_ms", self.pursue, "It returns after chasing for this long. 0: never.");
        key("return_by", self.return_by, "How it gets home.");
        key("heal_on_return", self.heal_on_return, "Whether a return makes it whole.");
        key("calls_help", self.calls_help, "Whether it passes its attackers to allies.");
        key("help_radius", self.help_radius, "How far its call carries.", radius_range);
        key("assist", self.assist, "Whether it answers allies' calls.");
        key("defends_master", self.defends_master, "Whether it fights whoever its master fights or is hurt by.");
        key("min_state_ms", self.min_state, "It stays in a state this long, unless it dies or is hurt at peace.");
    }

    /// Whether the six classic states are all that it needs, as they stand.
    [[nodiscard]] bool is_classic() const {
        return wake == Wake::always && peace == Peace::wander && target == Targeting::hate && fight == Fight::direct &&
               skill == SkillChoice::random && leash == Leash::home && return_by == ReturnBy::teleport &&
               !heal_on_return && !defends_master && !pursue && !min_state;
    }
    /// Whether its place is wherever its round or its master has taken it, and not its home.
    [[nodiscard]] bool travels() const { return peace == Peace::patrol || peace == Peace::follow; }
};

} // namespace npcsim
