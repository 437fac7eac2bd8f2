#pragma once

#include "replay/state_table.hpp"

namespace npcsim::cli {

/// The first few differing fields, with a column for each side.
void print_fields(const std::vector<FieldDifference>& fields, const std::string& a_heading,
                  const std::string& b_heading);

Value fields_tree(const std::vector<FieldDifference>& fields);

/// A value in a table: text without quotes, and a dash for none.
std::string cell_text(const Value& value);

/// "tick 412 (20s600ms)", by the tick length in a recording's settings.
std::string tick_text(Tick tick, const Value& settings);

} // namespace npcsim::cli
