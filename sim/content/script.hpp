#pragma once

#include "content/keys.hpp"
#include "core/ids.hpp"
#include "core/words.hpp"

#include <vector>

namespace npcsim {

/// The functions that a script may define.
enum class Hook : std::uint8_t {
    init,
    timer,
    sight_in,
    sight_out,
    hurt,
    ally_hurt,
    target_dead,
    flee,
    dead,
    hit,
    damage,
    returned
};
constexpr auto words_for(Hook) {
    return words("on_init", "on_timer", "on_sight_in", "on_sight_out", "on_hurt", "on_ally_hurt", "on_target_dead",
                 "on_flee", "on_dead", "hit", "damage", "on_return");
}

struct Script : Definition {
    FileName file;
    std::string source;

    Name name = Name::none;
    std::uint32_t hooks = 0;           // a bit for each hook that the script defines
    std::vector<std::string> literals; // the script's string literals

    static void keys(auto& self, auto&& key) {
        key("file", self.file, "A Lua file.");
        key("source", self.source, "The Lua text itself, instead of a file.");
    }

    [[nodiscard]] bool has(Hook hook) const { return (hooks >> index_of(hook) & 1) != 0; }
    [[nodiscard]] bool watches() const { return has(Hook::sight_in) || has(Hook::sight_out); }
};

} // namespace npcsim
