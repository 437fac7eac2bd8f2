#pragma once

// The growth benchmark runs each case at a usual size and at ten times that size, and compares their costs. This header
// has the form of a case, and the pieces from which cases build their inputs.

#include "bench.hpp"

#include <span>

namespace npcsim::bench {

/// What one case runs at one size.
struct Job {
    std::vector<std::pair<std::string, std::string>> files;
    Words command{"run", "s.toml", "--threads", "1"};
    int exit_code = 0;
    /// Commands that make further inputs, such as recordings. They are not measured.
    std::vector<Words> setup{};

    Job&& with(std::string name, std::string bytes) &&;
    Job&& after(Words setup_command) &&;
    /// Replaces the command.
    Job&& by(Words words, int expected_exit_code = 0) &&;
    Job&& checked(int expected_exit_code = 0) && {
        return std::move(*this).by({"check", "s.toml"}, expected_exit_code);
    }
};

struct GrowthCase {
    const char* name;
    /// Chosen so that the job takes 30 to 100 ms of CPU in an optimised build.
    int usual_size;
    Job (*job)(int size);
};

std::span<const GrowthCase> rule_cases();
std::span<const GrowthCase> loading_cases();
std::span<const GrowthCase> command_cases();

/// Returns the side of a square map on which each of `count` things has a block of 16 × 16 cells.
int side_for(int count);

/// Repeats a text `count` times. In each copy, `$i` is its number from 1, `$h` is the number before, and `$x` and `$y`
/// are the centre of its block on a map of `side_for(count)`. `$X` is the last column of that block.
std::string each(int count, std::string_view text);

/// Returns a job whose s.toml is this text.
Job scenario(std::string toml);

/// Returns a job with `monsters` of type 1 (`spawn.m`) and a quarter as many hunters (`players.p`), spread over the
/// open field `scene.a` at a density that does not depend on their number. `changes` is a tuning on top of that. In it,
/// `$field` stands for the keys that spread a row over the field, `$n` for `monsters` and `$q` for a quarter of that.
Job field(int monsters, std::string changes = "");

/// Returns a job with `count` camps on `scene.a`, each made from `camp` by `each`. It has the NPC type 1 and the
/// template `players.hero`. `changes` is a tuning on top of that.
Job camps(int count, std::string_view camp, std::string changes = "");

/// Returns a text map in which `is_wall(x, y)` says which cells are blocked.
std::string text_map(int side, bool (*is_wall)(int x, int y));

} // namespace npcsim::bench
