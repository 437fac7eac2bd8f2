#include "formats/tables/lookup_grid.hpp"

#include "formats/io/file_options.hpp"
#include "formats/tables/sheet.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace npcsim {
namespace {

/// Only the right delimiter leaves cells that are plain labels or numbers.
bool is_plain_label(std::string_view cell) {
    return !trimmed(cell).empty() && cell.find_first_of(";\t") == std::string_view::npos;
}

/// The labels are in the first column that has anything but the marks that switch rows off.
std::size_t place_of_labels(const std::vector<CsvRow>& rows) {
    std::size_t first = std::string::npos;
    for (const CsvRow& row : rows) {
        if (has_comment_mark(row.at(0))) continue;
        std::size_t place = 0;
        while (place < row.cells.size() && row.at(place).empty()) ++place;
        if (place + 1 < row.cells.size()) first = std::min(first, place);
    }
    return first != std::string::npos ? first : 0;
}

/// Settles where the header is, which for a list may be nowhere. No word tells it, since any word can be a label.
TableOptions with_header_row(TableFile& file, TableOptions options, std::string_view lookup) {
    if (options.header_row) return options;
    options.header_row = 0;
    Diagnostics reported_later;
    const TableLayout table(file, options, lookup, is_plain_label, reported_later);
    const std::size_t labels = place_of_labels(table.rows);
    // A row with one cell is a title.
    const auto first = std::ranges::find_if(table.rows, [&](const CsvRow& row) {
        const auto filled = std::ranges::count_if(
            row.cells, [](const std::string& cell) { return !trimmed(cell).empty() && !has_comment_mark(cell); });
        const bool is_types = row.cells.size() > labels && !row.at(labels).empty() &&
                              std::ranges::count_if(row.cells, is_type_name) == filled;
        return row.cells.size() > labels + 1 && !is_types && (filled > 1 || row.at(0).empty());
    });
    if (first == table.rows.end()) {
        fail(table.origin,
             "the table has no cells for a lookup. It needs labels in its first column, and numbers beside them.");
    }
    const bool is_data =
        first->cells.size() == labels + 2 && !first->at(labels).empty() && looks_like_number(first->at(labels + 1));
    if (!is_data && first->line < options.first_row.value_or(first->line + 1)) options.header_row = first->line;
    else if (!options.first_row && first != table.rows.begin()) options.first_row = first->line;
    return options;
}

} // namespace

LookupGrid::LookupGrid(TableFile& file, const Value& options, const Origin& named_at, Diagnostics& diagnostics)
    : options_(with_header_row(file, TableOptions(options, named_at), options["name"].text())),
      layout_(file, options_, options["name"].text(), is_plain_label, diagnostics),
      label_place_(place_of_labels(layout_.rows)) {
    find_columns(FileOptions(options, named_at).texts("ignore", "be a list of headers"));
    std::vector<bool> is_read(std::max(layout_.width(), label_place_ + 2));
    is_read[label_place_] = true;
    for (const auto& [label, place] : columns_) is_read[place] = true;
    for (const std::size_t place : layout_.keep_data(label_place_, is_read, options_, diagnostics)) {
        const auto row = std::ranges::find_if(layout_.rows, [&](const CsvRow& one) { return !one.at(place).empty(); });
        refuse(*row, place, "is in a column without a label. Label the column, or empty the cell.");
    }
    for (const CsvRow& row : layout_.rows) {
        if (row.cells.size() > std::max(layout_.header.cells.size(), label_place_ + 2))
            refuse(row, row.cells.size() - 1, "is in a column without a label. Label the column, or empty the cell.");
    }
}

void LookupGrid::find_columns(const std::vector<std::string>& ignored) {
    const CsvRow& header = layout_.header;
    const HeaderMatcher matcher({{}, {}, {}, ignored});
    for (std::size_t place = label_place_ + 1; place < header.cells.size(); ++place) {
        const std::string label = label_in(header, place);
        if (label.empty() || has_comment_mark(label) || matcher.is_ignored(label)) continue;
        if (!columns_.emplace(label, place).second)
            refuse(header, place, fmt::format("repeats the label '{}'. Remove one column.", label));
    }
    if (columns_.size() > 1) return;
    const std::size_t only = columns_.empty() ? label_place_ + 1 : columns_.begin()->second;
    columns_ = {{"", only}};
}

void LookupGrid::refuse(const CsvRow& row, std::size_t place, std::string_view problem) const {
    fail(layout_.origin.at(row.line), fmt::format("cell {} {}", CellAddress{row.line, place}.text(), problem));
}

std::string LookupGrid::text_in(const CsvRow& row, std::size_t place) const {
    for (const auto& [faulty, why] : row.faults) {
        if (faulty == place) refuse(row, place, why);
    }
    return std::string(trimmed(unguarded(row.at(place))));
}

std::string LookupGrid::number_in(const CsvRow& row, std::size_t place) const {
    return is_blank_value(unguarded(row.at(place)), options_.blanks) ? "" : decimal_in(row, place);
}

/// A label such as "1.0" or "1,000" is spelt as a tuning would spell it.
std::string LookupGrid::label_in(const CsvRow& row, std::size_t place) const {
    if (!looks_like_number(row.at(place))) return text_in(row, place);
    const std::string text = decimal_in(row, place);
    const std::optional<Decimal> number = parse_decimal(text);
    return number && number->digits % number->divisor == 0 ? std::to_string(number->digits / number->divisor) : text;
}

std::string LookupGrid::decimal_in(const CsvRow& row, std::size_t place) const {
    const std::string text = text_in(row, place);
    try {
        return row.is_number(place) ? text : plain_decimal(text, layout_.delimiter);
    } catch (const InputError& problem) {
        refuse(row, place, fmt::format("is wrong: {}", problem.what()));
    }
}

Value LookupGrid::cells() const {
    if (layout_.rows.size() * (columns_.size() + 1) > 2 * max_lookup_cells)
        fail(layout_.origin, fmt::format("the lookup is over the limit of {} cells. Split it.", max_lookup_cells));
    Value rows = Value::Object{};
    std::set<std::string> seen;
    for (const CsvRow& row : layout_.rows) {
        const std::string label = label_of(row);
        if (label.empty()) refuse(row, label_place_, "is empty. Give the row a label, or remove it.");
        if (!seen.insert(label).second)
            refuse(row, label_place_, fmt::format("repeats the label '{}'. Remove one row.", label));
        Value cells = Value::Object{};
        for (const auto& [column, place] : columns_) {
            const std::string text = number_in(row, place);
            if (text.empty()) continue;
            if (!parse_decimal(text)) {
                refuse(row, place,
                       fmt::format("must be a plain number, not \"{}\". To skip a row or a column, give "
                                   "first_row or ignore.",
                                   text));
            }
            cells.add(column, text);
        }
        if (columns_.size() > 1) rows.add(label, std::move(cells));
        else if (!cells.object().empty()) rows.add(label, cells.object().front().value);
    }
    return rows;
}

} // namespace npcsim
