#pragma once

// Decides what a studio's tables are for, and what each of their columns means.

#include "ops/init/studio_table.hpp"

namespace npcsim::ops {

struct ColumnGuess {
    const StudioColumn* column = nullptr;
    std::vector<std::string> keys; // empty if the column is skipped
    bool is_stat = false;
    double scale = 1;
    std::string remark;
    bool is_refused = false; // it looks like a key, and `remark` says why it cannot give that
};

struct TableGuess {
    const StudioTable* table = nullptr;
    std::string kind;     // a key of `[tables]`
    std::string left_out; // why the scenario does not use the table; empty if it does
    std::vector<ColumnGuess> columns;
    std::set<std::string> blanks;
    bool rounds = false;

    /// Returns the column that gives a key, or null.
    [[nodiscard]] const ColumnGuess* source_of(std::string_view key) const;
    /// Returns the cells of that column, or none.
    [[nodiscard]] const std::vector<std::string>& cells_of(std::string_view key) const;
};

/// A column is only read as a key if all its cells suit that key, so the guesses load as they are. They refer to
/// `tables`, which must outlive them.
std::vector<TableGuess> guess_tables(const std::vector<StudioTable>& tables);

} // namespace npcsim::ops
