#pragma once

// The result file that `--results` writes, and that `merge` and `--resume` read.

#include "study/results.hpp"

namespace npcsim {

inline constexpr int results_format = 1;

/// Returns JSON, as docs/formats.md describes it.
std::string results_to_text(const Results& results);
/// Throws InputError, with a message that starts with `name`.
Results results_from_text(std::string_view text, const std::string& name);

} // namespace npcsim
