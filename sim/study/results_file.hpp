#pragma once

// The result file that `--results` writes, and that `merge` and `--resume` read.

#include "study/results.hpp"

namespace npcsim {

inline constexpr int results_format = 1;

/// Returns JSON, as docs/formats.md describes it.
std::string results_to_text(const Results& results);
/// Throws InputError, with a message that starts with `name`.
Results results_from_text(std::string_view text, const std::string& name);

// Parts of a result file, which the file of an interrupted `tune` has too. Reading them throws InputError.
Value seeds_tree(const SeedSet& seeds);
SeedSet seeds_from(const Value& tree);
Value moments_tree(const Moments& moments);
Moments moments_from(const Value& tree);

} // namespace npcsim
