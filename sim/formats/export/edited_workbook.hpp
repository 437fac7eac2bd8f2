#pragma once

#include "formats/export/workbook_formulas.hpp"

namespace npcsim {

/// A copy of a workbook in which cells can be changed. Only the XML of those cells is rewritten, so everything else
/// keeps its bytes. A formula that depends on a changed cell loses its stored value, and so no reader can take that for
/// true. The methods throw InputError.
class EditedWorkbook {
public:
    /// `bytes` must outlive this object.
    explicit EditedWorkbook(std::string_view bytes) : original_(bytes), package_(bytes) {}

    /// Throws, and says which cells feed it, if the cell has a formula.
    void check_is_no_formula(const SheetCell& cell);
    /// `text` is as a table's reader sees it, such as "25%" or "TRUE". A cell keeps its style, and its type if it can.
    void set(const SheetCell& cell, std::string text);

    [[nodiscard]] bool is_edited() const { return !edits_.empty(); }
    /// The formula cells that must be calculated again. No cell may be set after this call, or after `bytes`.
    const std::set<SheetCell>& stale_cells();
    const std::string& bytes();

private:
    const WorkbookFormulas& formulas();
    std::string edited_sheet(std::size_t sheet);
    std::string main_part_that_recalculates();

    std::string_view original_;
    WorkbookPackage package_;
    std::optional<WorkbookFormulas> formulas_;
    std::map<SheetCell, std::string> edits_;
    std::optional<std::set<SheetCell>> stale_;
    std::optional<std::string> bytes_;
};

} // namespace npcsim
