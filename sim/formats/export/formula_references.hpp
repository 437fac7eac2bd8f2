#pragma once

// Finds the cells that a spreadsheet's formula reads. Nothing here calculates a formula.

#include "formats/tables/cell_range.hpp"

#include <vector>

namespace npcsim {

struct FormulaReferences {
    struct Range {
        std::string sheet; // empty for the formula's own
        CellRange cells;
    };

    std::string text; // the formula, with its references moved
    std::vector<Range> ranges;
    std::vector<std::string> names;
    /// Set if the text does not show all that the formula reads, as with INDIRECT or a table's column.
    bool may_read_anything = false;
    bool has_relative_parts = false;
};

/// Cells that share a formula store its text once. `rows` and `columns` say how far this cell is from that one.
FormulaReferences references_in(std::string_view formula, std::int64_t rows = 0, std::int64_t columns = 0);

} // namespace npcsim
