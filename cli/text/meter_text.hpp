#pragma once

// The meter as tables for the terminal. `report` is any tree that has `meter` and `meter_totals`.

#include "settings/value.hpp"

namespace npcsim::cli {

/// A table for each type and group of a run or a batch.
std::string meter_text(const Value& report);
/// The rows that one tuning of a comparison has changed.
std::string meter_changes_text(const Value& report, const std::string& tuning);

} // namespace npcsim::cli
