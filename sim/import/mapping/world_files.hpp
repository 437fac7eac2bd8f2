#pragma once

// The mapping: turns what a server's files say into the files of an npcsim world.

#include "core/words.hpp"
#include "import/server_data.hpp"

namespace npcsim::importing {

enum class SkillSupport : std::uint8_t {
    checked,   // modelled, and compared with duels measured on a server
    unchecked, // modelled
    skipped,   // takes its cast time and does nothing
};
constexpr auto words_for(SkillSupport) { return words("checked", "unchecked", "skipped"); }

struct SkillUse {
    SkillSupport support = SkillSupport::skipped;
    std::int64_t rows = 0;
    /// The rows for which the skill, the state and the condition are all modelled.
    std::int64_t rows_modelled = 0;
};

struct ImportedWorld {
    /// The text of each file, by its name within the world's folder.
    std::map<std::string, std::string> files;
    std::int64_t types = 0;
    std::int64_t monsters = 0;
    std::int64_t scenes = 0;
    std::map<std::string, SkillUse> skills;
    /// How many rows are left out, by the state or condition that cannot be expressed.
    std::map<std::string, std::int64_t> rows_left_out;

    [[nodiscard]] std::int64_t skill_rows() const;
    [[nodiscard]] std::int64_t skill_rows_modelled() const;
};

/// `server` is only a label. Throws InputError.
ImportedWorld map_to_world(const ServerData& data, std::string_view server, Diagnostics& diagnostics);

// The parts of `map_to_world`.
void map_monsters(const ServerData& data, ImportedWorld& world);
void map_skill_rows(const ServerData& data, ImportedWorld& world, Diagnostics& diagnostics);

} // namespace npcsim::importing
