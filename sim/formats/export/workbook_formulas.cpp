#include "formats/export/workbook_formulas.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "formats/export/formula_references.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {

WorkbookFormulas::WorkbookFormulas(WorkbookPackage& package) : package_(package) {
    package.start_table();
    const pugi::xml_document book = package.read_part(package.main_part());
    for (const pugi::xml_node name : elements(element(book.document_element(), "definedNames"), "definedName"))
        defined_names_.emplace(lower_case(name.attribute("name").value()), name.text().get());
    std::set<std::string_view> parts;
    for (std::size_t sheet = 0; sheet < package.sheets().size(); ++sheet) {
        if (!parts.insert(package.sheets()[sheet].part).second)
            throw InputError("two of its sheets are stored in one part. Save the workbook again.");
        package.start_table();
        read_sheet(package.read_part(package.sheets()[sheet].part), sheet);
    }
}

// A shared formula, an array formula or a defined name can take much more memory than it takes in the file.
void WorkbookFormulas::charge(std::size_t bytes) {
    bytes_ += bytes + 1;
    if (bytes_ <= max_workbook_bytes) return;
    throw InputError(
        fmt::format("its formulas come to over the limit of {} MiB. Move the table to a workbook of its own.",
                    max_workbook_bytes / mebibyte));
}

void WorkbookFormulas::read_sheet(const pugi::xml_document& document, std::size_t sheet) {
    std::map<std::string, std::pair<std::string, CellAddress>> shared; // each shared text, and the cell that has it
    const auto read_formula = [&](pugi::xml_node node, CellAddress address) {
        const std::string_view type = node.attribute("t").value();
        std::pair<std::string, CellAddress> written{node.text().get(), address};
        if (type == "shared") {
            auto& stored = shared[node.attribute("si").value()];
            if (written.first.empty()) written = stored;
            else stored = written;
        }
        CellFormula formula{.text = {}, .cells = {}, .inputs = {}, .may_read_anything = written.first.empty()};
        add_inputs(formula, written.first, {sheet, address}, written.second, 0);
        const bool fills_range = (type == "array" || type == "dataTable") && !node.attribute("ref").empty();
        const CellRange range =
            fills_range ? CellRange::parse(node.attribute("ref").value()) : CellRange{address, address};
        for (std::uint64_t row = range.first.row; row <= range.last.row; ++row) {
            charge(0);
            for (std::size_t column = range.first.column; column <= range.last.column; ++column) {
                charge(sizeof(SheetCell));
                formula.cells.push_back({sheet, {static_cast<std::uint32_t>(row), column}});
                formula_of_cell_[formula.cells.back()] = formulas_.size();
            }
        }
        formulas_.push_back(std::move(formula));
    };
    each_row_element(document, [&](pugi::xml_node row, std::uint32_t number) {
        each_cell_element(row, [&](pugi::xml_node cell, std::size_t column) {
            if (const pugi::xml_node node = element(cell, "f"); !node.empty()) read_formula(node, {number, column});
        });
    });
}

/// `depth` is 0 for a cell's own text, and above 0 for that of a defined name.
void WorkbookFormulas::add_inputs(CellFormula& formula, std::string_view text, const SheetCell& cell,
                                  CellAddress written_at, std::size_t depth) {
    charge(text.size());
    FormulaReferences found =
        references_in(text, std::int64_t{cell.address.row} - written_at.row,
                      static_cast<std::int64_t>(cell.address.column) - static_cast<std::int64_t>(written_at.column));
    if (depth == 0) formula.text = std::move(found.text);
    if (found.may_read_anything || (depth > 0 && found.has_relative_parts)) formula.may_read_anything = true;
    for (const auto& [sheet_name, cells] : found.ranges) {
        charge(sizeof(SheetRange));
        const SheetEntry* sheet =
            sheet_name.empty() ? &package_.sheets()[cell.sheet] : package_.sheet_named(sheet_name);
        if (sheet == nullptr) formula.may_read_anything = true;
        else formula.inputs.emplace_back(static_cast<std::size_t>(sheet - package_.sheets().data()), cells);
    }
    for (const std::string& name : found.names) {
        constexpr std::size_t deepest_name = 4;
        auto [meaning, end] = defined_names_.equal_range(name);
        if (meaning == end || depth == deepest_name) formula.may_read_anything = true;
        for (; meaning != end && depth < deepest_name; ++meaning)
            add_inputs(formula, meaning->second, cell, cell.address, depth + 1);
    }
}

const std::string* WorkbookFormulas::formula_at(const SheetCell& cell) const {
    const auto found = formula_of_cell_.find(cell);
    return found != formula_of_cell_.end() ? &formulas_[found->second].text : nullptr;
}

std::vector<std::string> WorkbookFormulas::inputs_of(const SheetCell& cell) const {
    constexpr std::size_t most = 8;
    std::vector<SheetRange> found;
    const auto add_inputs_of = [&](const SheetCell& one) {
        const auto formula = formula_of_cell_.find(one);
        if (formula == formula_of_cell_.end()) return;
        for (const SheetRange& input : formulas_[formula->second].inputs) {
            if (found.size() == most) return;
            if (std::find(found.begin(), found.end(), input) == found.end()) found.push_back(input);
        }
    };
    add_inputs_of(cell);
    std::vector<std::string> names;
    while (names.size() < found.size()) {
        const auto [sheet, range] = found[names.size()];
        const bool is_formula = range.first == range.last && formula_of_cell_.contains({sheet, range.first});
        const std::string cells = range.last.row > max_table_lines
                                      ? column_letters(range.first.column) + ':' + column_letters(range.last.column)
                                      : range.text();
        names.push_back(fmt::format("{}{}{}", sheet == cell.sheet ? "" : package_.sheets()[sheet].name + '!', cells,
                                    is_formula ? " (a formula too)" : ""));
        if (is_formula) add_inputs_of({sheet, range.first});
    }
    return names;
}

std::set<SheetCell> WorkbookFormulas::dependents_of(std::vector<SheetCell> changed) const {
    std::set<SheetCell> dependents;
    std::vector<bool> is_reached(formulas_.size());
    const auto reach = [&](std::size_t index) {
        if (is_reached[index]) return;
        is_reached[index] = true;
        dependents.insert(formulas_[index].cells.begin(), formulas_[index].cells.end());
        changed.insert(changed.end(), formulas_[index].cells.begin(), formulas_[index].cells.end());
    };
    // The readers of each range are found by the range's row, or under row 0 if it has several rows.
    std::map<std::pair<std::size_t, std::uint32_t>, std::map<CellRange, std::vector<std::size_t>>> readers;
    const bool has_changes = !changed.empty();
    for (std::size_t index = 0; has_changes && index < formulas_.size(); ++index) {
        if (formulas_[index].may_read_anything) reach(index);
        for (const auto& [sheet, range] : formulas_[index].inputs)
            readers[{sheet, range.first.row == range.last.row ? range.first.row : 0}][range].push_back(index);
    }
    // Counting every formula as a dependent is always safe, so the search gives up where it would take seconds.
    for (std::int64_t steps_left = 100'000'000; !changed.empty() && steps_left > 0;) {
        const SheetCell cell = changed.back();
        changed.pop_back();
        for (const std::uint32_t row : {cell.address.row, 0U}) {
            auto& ranges = readers[{cell.sheet, row}];
            steps_left -= std::ssize(ranges);
            std::erase_if(ranges, [&](const auto& entry) {
                if (entry.first.contains(cell.address)) std::for_each(entry.second.begin(), entry.second.end(), reach);
                return entry.first.contains(cell.address);
            });
        }
    }
    if (!changed.empty()) {
        for (std::size_t index = 0; index < formulas_.size(); ++index) reach(index);
    }
    return dependents;
}

} // namespace npcsim
