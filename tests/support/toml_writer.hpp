#pragma once

#include "support/random_world.hpp"

#include <fmt/format.h>

namespace npcsim::testing {

/// The base of the writers of random TOML. One covers the classic rules, one the whole AI, and one the open model.
class TomlWriter {
public:
    static constexpr int type_count = 5;
    static constexpr int spawn_count = 7;
    static constexpr int group_count = 5;
    static constexpr int smallest_side = 12;

protected:
    using Choices = std::initializer_list<const char*>;

    TomlWriter(std::uint64_t seed, std::string& output) : rolls(mix(seed)), toml(output) {}

    void table(const std::string& name) { toml += fmt::format("\n[{}]\n", name); }
    template <class T> void set(const char* key, const T& value) { toml += fmt::format("{} = {}\n", key, value); }
    const char* one_of(Choices choices) { return choices.begin()[rolls.index(choices.size())]; }
    void pick(const char* key, Choices choices) { set(key, one_of(choices)); }
    void pick_word(const char* key, Choices choices) { set(key, fmt::format("'{}'", one_of(choices))); }
    template <class Enum> void pick_any(const char* key) {
        set(key, fmt::format("'{}'", words_of<Enum>[rolls.index(count_of<Enum>)]));
    }
    void pick_flag(const char* key) { pick(key, {"true", "false"}); }
    bool one_in(int chances) { return rolls.below(chances) == 0; }
    std::string cell() {
        const Cell cell = random_cell({0, 0, smallest_side - 1, smallest_side - 1}, rolls);
        return fmt::format("[{}, {}]", cell.x, cell.y);
    }
    int npc_id() { return 100 + 10 * rolls.between(0, spawn_count - 1); }
    int player_id() { return 10 * rolls.between(0, group_count - 1); }

    Rolls rolls;
    std::string& toml;
};

/// A layer that gives a random classic world every feature beyond the classic rules.
std::string whole_ai_layer(std::uint64_t seed, int scene_count);
/// A layer on top of that one, with stats, formulas, effects and priorities.
std::string open_model_layer(std::uint64_t seed);

} // namespace npcsim::testing
