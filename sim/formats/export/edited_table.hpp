#pragma once

#include "formats/export/edited_workbook.hpp"
#include "formats/export/exported_file.hpp"
#include "formats/tables/table_layout.hpp"

namespace npcsim {

/// A copy of a CSV file or a worksheet in which cells can be changed. Every other byte of a CSV file stays.
class EditedTable {
public:
    /// `file`, `layout` and `options` must outlive this object.
    EditedTable(const TableFile& file, const TableLayout& layout, const TableOptions& options, SharedWorkbooks& shared);

    /// The cells that show one value together with this one: its merged range, or the cell alone.
    [[nodiscard]] CellRange range_at(const CsvRow& row, std::size_t place) const;
    /// Spells a number that may have a fraction, so that it reads back from this cell.
    [[nodiscard]] std::string spelt_for(const CsvRow& row, std::size_t place, std::string number) const;
    /// Throws InputError, with the reason, if the cell cannot take the text.
    void check(const CsvRow& row, std::size_t place, const std::string& text) const;
    void set(const CsvRow& row, std::size_t place, std::string text);

    /// The tables of one workbook share one copy, so none of them has edits of its own.
    [[nodiscard]] bool is_edited() const { return !edits_.empty(); }
    /// Warns of the formulas that follow a changed cell. `settings_at` names the settings that a cell gives.
    void warn_of_stale_cells(const std::function<std::vector<std::string>(const CsvRow&, std::size_t)>& settings_at,
                             Diagnostics& diagnostics) const;
    /// Throws InputError.
    [[nodiscard]] std::string bytes() const;

private:
    [[nodiscard]] SheetCell cell_at(CellAddress address) const { return {layout_.sheet_index, address}; }

    const TableFile& file_;
    const TableLayout& layout_;
    const TableOptions& options_;
    std::shared_ptr<EditedWorkbook> workbook_;                          // null for a CSV file
    std::map<const CsvRow*, std::map<std::size_t, std::string>> edits_; // in the order of the text
};

} // namespace npcsim
