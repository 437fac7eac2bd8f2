#include "formats/tables/lookup_grid.hpp"

#include "formats/io/encoding.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <set>

namespace npcsim {

LookupGrid::LookupGrid(TableFile& file, const Value& sheet, std::string_view lookup, Diagnostics& diagnostics)
    : origin_(file.origin()) {
    if (file.is_workbook()) {
        Worksheet worksheet = file.read_worksheet(sheet, lookup, diagnostics);
        origin_ = std::move(worksheet.origin);
        csv_.rows = std::move(worksheet.rows);
    } else {
        if (!sheet.is_null()) fail(origin_, "this is no .xlsx workbook, so it has no sheets. Remove 'sheet'.");
        // Only the right delimiter leaves cells that are plain labels or numbers.
        csv_ = parse_csv(decode_verbatim(file.bytes(), origin_).text, origin_, [](std::string_view cell) {
            return !trimmed(cell).empty() && cell.find_first_of(";\t") == std::string_view::npos;
        });
    }
    // A row with one cell above the labels is a title.
    const auto header =
        std::find_if(csv_.rows.begin(), csv_.rows.end(), [](const CsvRow& row) { return row.cells.size() > 1; });
    if (header == csv_.rows.end())
        fail(origin_,
             "the table has no cells for a lookup. It needs labels in its first column, and numbers beside them.");
    labels_.resize(header->cells.size());
    std::set<std::string> seen;
    for (std::size_t place = 1; is_grid() && place < labels_.size(); ++place) {
        labels_[place] = label_in(*header, place);
        if (!labels_[place].empty() && !seen.insert(labels_[place]).second)
            refuse(*header, place, fmt::format("repeats the label '{}'. Remove one column.", labels_[place]));
    }
    const bool has_header = is_grid() || label_in(*header, 0).empty() || !parse_decimal(number_in(*header, 1));
    csv_.rows.erase(csv_.rows.begin(), header + (has_header ? 1 : 0));
}

void LookupGrid::refuse(const CsvRow& row, std::size_t place, std::string_view problem) const {
    fail(origin_.at(row.line), fmt::format("cell {}{} {}", column_letters(place), row.line, problem));
}

std::string LookupGrid::label_in(const CsvRow& row, std::size_t place) const {
    for (const auto& [faulty, why] : row.faults) {
        if (faulty == place) refuse(row, place, why);
    }
    return std::string(place < row.cells.size() ? trimmed(unguarded(row.cells[place])) : "");
}

std::string LookupGrid::number_in(const CsvRow& row, std::size_t place) const {
    const std::string text = label_in(row, place);
    try {
        return plain_decimal(text, csv_.delimiter);
    } catch (const InputError& problem) {
        refuse(row, place, fmt::format("is wrong: {}", problem.what()));
    }
}

Value LookupGrid::cells() const {
    if (csv_.rows.size() * labels_.size() > 2 * max_lookup_cells)
        fail(origin_, fmt::format("the lookup is over the limit of {} cells. Split it.", max_lookup_cells));
    Value rows = Value::Object{};
    std::set<std::string> seen;
    for (const CsvRow& row : csv_.rows) {
        const std::string label = label_in(row, 0);
        if (label.empty()) refuse(row, 0, "is empty. Give the row a label, or remove it.");
        if (!seen.insert(label).second) refuse(row, 0, fmt::format("repeats the label '{}'. Remove one row.", label));
        Value cells = Value::Object{};
        for (std::size_t place = 1; place < std::max(row.cells.size(), labels_.size()); ++place) {
            const std::string text = number_in(row, place);
            if (text.empty()) continue;
            if (place >= labels_.size() || (is_grid() && labels_[place].empty()))
                refuse(row, place, "is in a column without a label. Label the column, or empty the cell.");
            if (!parse_decimal(text)) refuse(row, place, fmt::format("must be a plain number, not \"{}\"", text));
            cells.add(labels_[place], text);
        }
        if (is_grid()) rows.add(label, std::move(cells));
        else if (!cells.object().empty()) rows.add(label, cells.object().front().value);
    }
    return rows;
}

} // namespace npcsim
