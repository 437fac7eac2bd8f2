#pragma once

// What a server's files say, in one form for all servers. A front end fills this in, and mapping/ turns it into a
// world.

#include "settings/diagnostics.hpp"
#include "space/grid.hpp"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace npcsim::importing {

// The words of the ruleset, each list in the order in which the servers number them.
inline constexpr std::array<std::string_view, 10> element_words{"neutral", "water", "earth", "fire",  "wind",
                                                                "poison",  "holy",  "dark",  "ghost", "undead"};
inline constexpr std::array<std::string_view, 3> size_words{"small", "medium", "large"};
inline constexpr std::array<std::string_view, 24> weapon_words{
    "fist",  "dagger",   "1h_sword", "2h_sword", "1h_spear", "2h_spear",   "1h_axe", "2h_axe",
    "mace",  "2h_mace",  "staff",    "bow",      "knuckle",  "instrument", "whip",   "book",
    "katar", "revolver", "rifle",    "gatling",  "shotgun",  "grenade",    "huuma",  "2h_staff"};
inline constexpr std::size_t element_levels = 4;

/// The bits of a monster's mode that the mapping reads. Both servers number them so.
namespace mode {
inline constexpr std::uint32_t can_move = 0x1;
inline constexpr std::uint32_t aggressive = 0x4;
inline constexpr std::uint32_t assist = 0x8;
inline constexpr std::uint32_t boss = 0x20;
inline constexpr std::uint32_t plant = 0x40;
inline constexpr std::uint32_t can_attack = 0x80;
inline constexpr std::uint32_t angry = 0x800;
/// Only rAthena has this one, and only by name.
inline constexpr std::uint32_t no_cast = 0x8000'0000;
} // namespace mode

struct Drop {
    std::string item;
    int per_10000 = 0;
};

/// The state in which a monster tries a skill row.
enum class RowState : std::uint8_t { any, idle, walk, loot, dead, berserk, angry, rush, follow, any_target };
enum class RowTarget : std::uint8_t { target, random, self, friendly, master, around_self, around_target };

struct SkillRow {
    Origin origin;
    std::string skill; // as both servers name it, such as NPC_FIREATTACK
    int level = 1;
    RowState state = RowState::any;
    RowTarget target = RowTarget::target;
    int rate = 1; // per 10,000
    int cast_ms = 0;
    int delay_ms = 0;
    bool cancelable = false;
    std::string condition = "always"; // one of `condition_words`
    int condition_value = 0;
    std::array<int, 5> values{};
};

struct Monster {
    Origin origin;
    int id = 0;
    std::string sprite;
    std::string name;
    int level = 1;
    int hp = 1;
    int exp = 0;
    std::array<int, 2> attack{};
    int defense = 0;
    int magic_defense = 0;
    std::array<int, 6> stats{}; // STR, AGI, VIT, INT, DEX, LUK
    int attack_range = 0;
    int view_range = 0;
    int chase_range = 0;
    std::size_t size = 0;    // in `size_words`
    std::size_t element = 0; // in `element_words`
    int element_level = 1;
    std::string race = "formless";
    std::uint32_t mode = 0;
    int step_ms = 0;
    int attack_delay_ms = 0;
    int attack_motion_ms = 0;
    int damage_motion_ms = 0;
    int damage_taken_percent = 100;
    std::vector<Drop> drops;
    std::vector<Drop> mvp_drops;
    std::vector<SkillRow> skill_rows;

    [[nodiscard]] bool has(std::uint32_t bit) const { return (mode & bit) != 0; }
};

struct SpawnLine {
    Origin origin;
    std::string map;
    Cell at; // (0, 0): anywhere on the map
    int spread_x = 0;
    int spread_y = 0;
    int monster = 0;
    int count = 1;
    int delay_ms = 0;
    int variance_ms = 0;
};

struct ServerData {
    std::map<int, Monster> monsters;
    /// The last entry of the longest monster file, which is where that file may have been cut.
    Origin last_monster;
    /// Each skill's range at its levels, from 1. The last figure holds for all higher levels.
    std::map<std::string, std::vector<int>> skill_ranges;
    /// Damage in percent, by the victim's element, its level from 0, and the attack's element. Unset: 100.
    std::map<std::array<std::size_t, 3>, int> element_percent;
    /// Damage in percent, by weapon and by the victim's size. Unset: 100.
    std::map<std::array<std::size_t, 2>, int> size_percent;
    std::vector<SpawnLine> spawns;
    /// The maps that were asked for, or else all that have spawns.
    std::map<std::string, Grid> maps;
};

} // namespace npcsim::importing
