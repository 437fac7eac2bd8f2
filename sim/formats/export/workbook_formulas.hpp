#pragma once

// Which cells of a workbook have formulas, and what each one depends on.

#include "formats/tables/workbook_package.hpp"

#include <set>

namespace npcsim {

struct SheetCell {
    std::size_t sheet = 0; // an index of `WorkbookPackage::sheets`
    CellAddress address;
    auto operator<=>(const SheetCell&) const = default;
};

class WorkbookFormulas {
public:
    /// Reads every sheet. Throws InputError.
    explicit WorkbookFormulas(WorkbookPackage& package);

    /// Returns the formula that gives a cell its value, or null.
    [[nodiscard]] const std::string* formula_at(const SheetCell& cell) const;
    /// Returns the first few cells and ranges that a formula reads, such as "B2" and "Curve!A1:B60". A cell that has a
    /// formula itself is followed by the cells behind it.
    [[nodiscard]] std::vector<std::string> inputs_of(const SheetCell& cell) const;
    /// Returns the formula cells whose values may change with these cells, directly or through other formulas.
    [[nodiscard]] std::set<SheetCell> dependents_of(std::vector<SheetCell> changed) const;

private:
    using SheetRange = std::pair<std::size_t, CellRange>;
    struct CellFormula {
        std::string text;
        std::vector<SheetCell> cells; // an array formula fills several
        std::vector<SheetRange> inputs;
        bool may_read_anything = false;
    };

    void read_sheet(const pugi::xml_document& document, std::size_t sheet);
    void add_inputs(CellFormula& formula, std::string_view text, const SheetCell& cell, CellAddress written_at,
                    std::size_t depth);
    void charge(std::size_t bytes);

    const WorkbookPackage& package_;
    std::multimap<std::string, std::string> defined_names_; // by name in lower case
    std::vector<CellFormula> formulas_;
    std::map<SheetCell, std::size_t> formula_of_cell_;
    std::size_t bytes_ = 0;
};

} // namespace npcsim
