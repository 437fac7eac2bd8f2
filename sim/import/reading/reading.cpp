#include "import/reading/reading.hpp"

#include "core/error.hpp"
#include "formats/io/unpacking.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim::importing {

void read_condition(const Field& condition, const Field& figure, std::string_view prefix, SkillRow& row) {
    if (condition) row.condition = condition_words.at(condition.word(condition_words, prefix));
    if (row.condition == "spawn") row.condition = "onspawn";
    const bool names_something =
        row.condition.find("status") != std::string::npos || row.condition.find("skill") != std::string::npos;
    if (!names_something) figure.read(row.condition_value, -Field::largest);
}

RowTarget read_row_target(const Field& target, WordList words, std::string_view prefix) {
    constexpr std::array<std::string_view, 9> areas{"around",  "around1", "around2", "around3", "around4",
                                                    "around5", "around6", "around7", "around8"};
    if (lower_case(target.text()).find("around") == std::string::npos)
        return static_cast<RowTarget>(target.word(words, prefix));
    return target.word(areas, prefix) < 5 ? RowTarget::around_self : RowTarget::around_target;
}

void add_monster(ServerData& data, Monster monster) {
    if (monster.origin.place > data.last_monster.place) data.last_monster = monster.origin;
    const int id = monster.id;
    data.monsters[id] = std::move(monster);
}

std::vector<Monster*> owners_of_row(ServerData& data, int id, const Origin& origin) {
    std::vector<Monster*> owners;
    if (id >= 0) {
        const auto found = data.monsters.find(id);
        if (found != data.monsters.end()) return {&found->second};
        fail(origin,
             fmt::format("mob_db has no monster {}. Correct the id, or restore mob_db if it is cut short at {}.", id,
                         data.last_monster.describe()));
    }
    for (auto& [other, monster] : data.monsters) {
        if (id == -3 || monster.has(mode::boss) == (id == -1)) owners.push_back(&monster);
    }
    return owners;
}

void read_modes(const Field& flags, std::uint32_t& bits, Diagnostics& diagnostics) {
    static const std::map<std::string_view, std::uint32_t> modes{{"CanMove", mode::can_move},
                                                                 {"Aggressive", mode::aggressive},
                                                                 {"Assist", mode::assist},
                                                                 {"Boss", mode::boss},
                                                                 {"StatusImmune", mode::boss},
                                                                 {"Plant", mode::plant},
                                                                 {"IgnoreMelee", mode::plant},
                                                                 {"CanAttack", mode::can_attack},
                                                                 {"Angry", mode::angry},
                                                                 {"ChangeTargetMelee", 0},
                                                                 {"TargetWeak", 0},
                                                                 {"Looter", 0},
                                                                 {"CastSensorIdle", 0},
                                                                 {"CastSensorChase", 0},
                                                                 {"Detector", 0},
                                                                 {"ChangeChase", 0},
                                                                 {"ChangeTargetChase", 0},
                                                                 {"NoKnockback", 0},
                                                                 {"KnockBackImmune", 0},
                                                                 {"RandomTarget", 0},
                                                                 {"NoRandomWalk", 0},
                                                                 {"NoCast", mode::no_cast},
                                                                 {"IgnoreMagic", 0},
                                                                 {"IgnoreRanged", 0},
                                                                 {"IgnoreMisc", 0},
                                                                 {"Mvp", 0},
                                                                 {"TeleportBlock", 0},
                                                                 {"FixedItemDrop", 0},
                                                                 {"SkillImmune", 0}};
    std::vector<std::string_view> names;
    names.reserve(modes.size());
    for (const auto& one : modes) names.push_back(one.first);
    flags.check_keys(names, diagnostics);
    for (const Field& flag : flags.members()) {
        if (const auto found = modes.find(flag.name()); found != modes.end())
            bits = flag.flag() ? bits | found->second : bits & ~found->second;
    }
    const Field ranged = flags["IgnoreRanged"];
    if ((ranged || flags["IgnoreMelee"]) && (ranged && ranged.flag()) != ((bits & mode::plant) != 0))
        diagnostics.warn("monsters ignore only one kind of attack", flags.origin(),
                         "IgnoreMelee and IgnoreRanged differ, but the ruleset lets IgnoreMelee decide for every "
                         "weapon. To tell them apart, edit player_damage in ruleset.toml.");
}

void warn_if_cut(const ServerFile& file, Diagnostics& diagnostics) {
    if (file.bytes.ends_with('\n')) return;
    diagnostics.warn("files may be cut short",
                     file.origin.at(static_cast<std::uint32_t>(std::ranges::count(file.bytes, '\n') + 1)),
                     "the file stops without a line end. Check that it is not cut short here.");
}

std::optional<Grid> take_map(std::string_view& bytes, bool is_wanted, const std::string& name, const Origin& origin) {
    const auto refuse = [&](std::string_view problem) {
        fail(origin, fmt::format("map {}: {}. Restore the file, or build the map cache again.", name, problem));
    };
    const auto take = [&](std::size_t size) {
        if (bytes.size() < size) refuse("the file is cut short");
        const std::string_view taken = bytes.substr(0, size);
        bytes.remove_prefix(size);
        return taken;
    };
    const auto take_number = [&](std::size_t size) {
        std::size_t number = 0;
        const std::string_view digits = take(size);
        for (std::size_t i = size; i-- > 0;) number = number << 8 | static_cast<unsigned char>(digits[i]);
        return number;
    };
    const std::size_t width = take_number(2);
    const std::size_t height = take_number(2);
    const std::string_view packed = take(take_number(4));
    if (!is_wanted) return std::nullopt;
    if (width == 0 || height == 0 || std::max(width, height) > max_map_side)
        refuse(fmt::format("its size is {} × {}, but a side must be from 1 to {}", width, height, max_map_side));

    BitPlane open(static_cast<int>(width), static_cast<int>(height));
    std::size_t index = 0;
    try {
        decompress(packed, "zlib", width * height, [&](std::string_view cells) {
            for (const char cell : cells) {
                // Kind 1 is a wall, and kind 5 is a gap that only arrows cross.
                if (cell != 1 && cell != 5) open.set(static_cast<int>(index % width), static_cast<int>(index / width));
                ++index;
            }
        });
    } catch (const InputError& problem) {
        refuse(problem.what());
    }
    return Grid(std::move(open));
}

} // namespace npcsim::importing
