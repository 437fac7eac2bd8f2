#pragma once

#include "study/results.hpp"

namespace npcsim {

/// A study's report as a tidy table: one row for each metric of each variant.
std::string study_csv(const Value& report, StudyKind kind);

} // namespace npcsim
