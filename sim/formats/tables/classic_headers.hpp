#pragma once

// The column headers that classic servers' NPC tables use, and the keys that they stand for.

#include <array>
#include <string_view>

namespace npcsim {

/// The column that gives both `kind` and `rank`, as a number.
inline constexpr std::string_view npc_type_column = "npc_type";

struct ClassicHeader {
    std::string_view theirs;
    std::string_view ours;
};

inline constexpr std::array<ClassicHeader, 16> classic_headers{{
    {"npcName", "name"},
    {"npcType", npc_type_column},
    {"hpMax", "hp"},
    {"hpReturn", "regen"},
    {"atkMin", "attack_min"},
    {"atkMax", "attack_max"},
    {"def", "defense"},
    {"atkRange", "attack_range"},
    {"wanRad", "wander_radius"},
    {"aleRad", "alert_radius"},
    {"purRad", "pursue_radius"},
    {"walksp", "walk_ms"},
    {"runsp", "run_ms"},
    {"attacksp", "attack_ms"},
    {"stunTime", "idle_ms"},
    {"stopHurTime", "give_up_ms"},
}};

struct ClassicType {
    std::string_view kind;
    std::string_view rank;
};

/// The kind and rank of each `npcType`, starting with type 1.
inline constexpr std::array<ClassicType, 5> classic_types{
    {{"service", "normal"}, {"monster", "normal"}, {"monster", "elite"}, {"monster", "boss"}, {"gather", "normal"}}};

} // namespace npcsim
