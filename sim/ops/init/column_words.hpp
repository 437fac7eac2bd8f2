#pragma once

// The words, in English and Chinese, by which studios name their tables and columns.

#include <optional>
#include <string>
#include <string_view>

namespace npcsim::ops {

struct ColumnReading {
    /// A known column of the table, or "attack" for one that gives both `attack_min` and `attack_max`.
    std::string key;
    /// Of several columns with one reading, the one with the lowest rank is taken.
    std::size_t rank = 0;
};

/// `kind` is a key of `[tables]`. A label is a header, or a comment on the column.
std::optional<ColumnReading> reading_of_label(std::string_view kind, std::string_view label);

/// Returns the kind of table that the name of a sheet or a file suggests, "other" if it suggests something that is not
/// read, such as equipment, and otherwise "".
std::string_view kind_in_name(std::string_view name);

/// Returns the milliseconds in the unit that a label states, or 0 if it states none.
int time_unit_in(std::string_view label);

} // namespace npcsim::ops
