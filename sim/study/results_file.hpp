#pragma once

#include "study/results.hpp"

namespace npcsim {

inline constexpr int results_format = 1;

/// JSON, as docs/balance.md describes it.
std::string results_to_text(const Results& results);
/// Throws InputError, which starts with `name`.
Results results_from_text(std::string_view text, const std::string& name);

} // namespace npcsim
