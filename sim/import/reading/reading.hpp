#pragma once

// What the front ends share: the state of one import, and the parts of the formats that the servers have in common.

#include "import/reading/field.hpp"
#include "import/reading/server_files.hpp"
#include "import/server_data.hpp"

#include <set>

namespace npcsim::importing {

/// A front end reports a fault in one entry to `diagnostics` and reads on. It throws InputError for a whole file's.
struct Reading {
    ServerFiles& files;
    Diagnostics& diagnostics;
    ServerData data{};
};

inline constexpr std::array<std::string_view, 12> race_words{"formless", "undead", "brute",  "plant",
                                                             "insect",   "fish",   "demon",  "demihuman",
                                                             "angel",    "dragon", "player", "player_human"};
inline constexpr std::array<std::string_view, 29> condition_words{"always",
                                                                  "onspawn",
                                                                  "myhpltmaxrate",
                                                                  "myhpinrate",
                                                                  "mystatuson",
                                                                  "mystatusoff",
                                                                  "friendhpltmaxrate",
                                                                  "friendhpinrate",
                                                                  "friendstatuson",
                                                                  "friendstatusoff",
                                                                  "attackpcgt",
                                                                  "attackpcge",
                                                                  "slavelt",
                                                                  "slavele",
                                                                  "closedattacked",
                                                                  "longrangeattacked",
                                                                  "skillused",
                                                                  "afterskill",
                                                                  "casttargeted",
                                                                  "rudeattacked",
                                                                  "masterhpltmaxrate",
                                                                  "masterattacked",
                                                                  "alchemist",
                                                                  "mobnearbygt",
                                                                  "groundattacked",
                                                                  "damagedgt",
                                                                  "trickcasting",
                                                                  "magicattacked",
                                                                  "spawn"};

/// Reads a row's condition and its figure. A figure that names a status or a skill is left at 0.
void read_condition(const Field& condition, const Field& figure, std::string_view prefix, SkillRow& row);
/// Reads a target such as "around3", or one of `words`, which are the server's names for the first five `RowTarget`s.
RowTarget read_row_target(const Field& target, WordList words, std::string_view prefix);

/// Adds a monster, or replaces the one that has its id.
void add_monster(ServerData& data, Monster monster);

/// The monsters that a skill row belongs to: the one with this id, or for -1 all bosses, -2 all others, and -3 all.
std::vector<Monster*> owners_of_row(ServerData& data, int id, const Origin& origin);

/// Sets or clears the bits that a group of flags names. Other flags do nothing here.
void read_modes(const Field& flags, std::uint32_t& bits, Diagnostics& diagnostics);

/// Warns of a file that is empty or stops within a line. In a format without a closing mark, that is the only sign of a
/// cut.
void warn_if_cut(const ServerFile& file, Diagnostics& diagnostics);

/// Reads the spawn lines of the scripts that the server would load.
void read_spawns(Reading& reading);

/// Reads a map's width, height, length and packed cells from the front of `bytes`, and moves past them. The cells are
/// unpacked only if the map is wanted.
std::optional<Grid> take_map(std::string_view& bytes, bool is_wanted, const std::string& name, const Origin& origin);

} // namespace npcsim::importing
