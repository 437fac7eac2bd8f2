#include "ops/init/studio_table.hpp"

#include "core/error.hpp"
#include "formats/tables/sheet.hpp"
#include "ops/init/column_words.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace npcsim::ops {
namespace {

bool is_familiar_header(std::string_view cell) {
    return std::ranges::any_of(std::array{"npcs", "spawns", "drops", "skills"},
                               [&](std::string_view kind) { return reading_of_label(kind, cell).has_value(); });
}

bool means_not_set(std::string_view cell) {
    constexpr std::array<std::string_view, 10> words{"null", "nil", "none", "n/a", "#n/a", "na", "-", "--", "/", "无"};
    return std::ranges::find(words, lower_case(cell)) != words.end();
}

std::size_t count_numbers(const CsvRow& row) {
    return static_cast<std::size_t>(
        std::ranges::count_if(row.cells, [](const std::string& cell) { return looks_like_number(trimmed(cell)); }));
}

/// Reads a table with its header. Where no header is familiar, the header is the widest row above the first number.
TableLayout layout_with_header(TableFile& file, TableOptions options) {
    Diagnostics unused;
    TableLayout layout(file, options, "", is_familiar_header, unused);
    // Luban marks its row of field names, which change less often than the comments on them.
    for (const CsvRow& row : layout.descriptions) {
        if (row.at(0) != "##var") continue;
        options.header_row = row.line;
        return {file, options, "", is_familiar_header, unused};
    }
    if (count_numbers(layout.header) * 2 < layout.header.cells.size() &&
        std::ranges::any_of(layout.header.cells, is_familiar_header))
        return layout;
    options.header_row = 0;
    layout = TableLayout(file, options, "", is_familiar_header, unused);
    std::size_t widest = 0;
    for (const CsvRow& row : layout.rows) {
        if (count_numbers(row) > 0) break;
        const auto words = static_cast<std::size_t>(std::ranges::count_if(
            row.cells, [](const std::string& cell) { return !trimmed(cell).empty() && !is_type_name(trimmed(cell)); }));
        if (words > widest) std::tie(widest, options.header_row) = std::pair(words, row.line);
    }
    return {file, options, "", is_familiar_header, unused};
}

/// The column that most likely names the rows. Telling the data from the rows above it depends on that.
std::size_t likely_id_column(const TableLayout& layout) {
    const auto has_data = [&](std::size_t place) {
        return std::ranges::any_of(layout.rows, [&](const CsvRow& row) {
            return count_numbers(row) > 0 && !row.at(place).empty() && !has_comment_mark(row.at(place));
        });
    };
    for (std::size_t place = 0; place < layout.header.cells.size(); ++place) {
        const std::optional<ColumnReading> reading = reading_of_label("npcs", layout.header.at(place));
        if (reading && reading->key == "id") return place;
    }
    for (std::size_t place = 0, width = layout.width(); place < width; ++place) {
        if (has_data(place)) return place;
    }
    return 0;
}

void read_cells(const TableLayout& layout, StudioColumn& column) {
    bool has_words = false;
    for (const CsvRow& row : layout.rows) {
        std::string cell(row.at(column.place));
        if (cell.ends_with('%') && looks_like_number(cell)) {
            column.has_percent_signs = true;
            cell.pop_back();
        }
        const bool is_plain = row.is_number(column.place) || (layout.delimiter == ',' && number_in(cell));
        if (!is_plain && looks_like_number(cell)) {
            try {
                cell = npcsim::plain_number(cell, layout.delimiter);
            } catch (const InputError& ambiguity) {
                column.fault = fmt::format("in row {}, {}", row.line, ambiguity.what());
            }
            if (layout.delimiter != ',' && std::ranges::count(cell, ',') == 1) std::ranges::replace(cell, ',', '.');
        }
        if (const std::optional<double> number = number_in(cell)) column.numbers.push_back(*number);
        else if (means_not_set(cell)) column.blanks.insert(cell);
        else has_words = has_words || !cell.empty();
        for (const auto& [place, why] : row.faults) {
            if (place == column.place && column.fault.empty() && !means_not_set(cell))
                column.fault = fmt::format("cell {} {}", CellAddress{row.line, place}.text(), why);
        }
        column.cells.push_back(std::move(cell));
    }
    std::ranges::sort(column.numbers);
    column.is_numeric = !has_words && !column.numbers.empty() && column.fault.empty();
}

} // namespace

std::optional<double> number_in(std::string_view cell) {
    if (cell.starts_with('+')) cell.remove_prefix(1);
    double number = 0;
    const auto [end, problem] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
    const bool is_read = problem == std::errc() && end == cell.data() + cell.size() && std::isfinite(number);
    return is_read ? std::optional(number) : std::nullopt;
}

bool StudioColumn::can_name_rows() const {
    const std::set<std::string_view> distinct(cells.begin(), cells.end());
    const bool has_odd_number = std::ranges::any_of(
        numbers, [](double number) { return number < 0 || number >= 0x1p53 || number != std::floor(number); });
    return fault.empty() && distinct.size() == cells.size() && !distinct.contains("") && !has_odd_number;
}

StudioTable::StudioTable(TableFile& file, std::string sheet_name, const std::string& stated_encoding)
    : path(file.origin().source->name), sheet(std::move(sheet_name)) {
    Value given = Value::Object{{"encoding", stated_encoding}};
    if (!sheet.empty()) given.add("sheet", sheet);
    const TableOptions options(given, Origin::of("--encoding", Source::Kind::option));
    if (!file.is_workbook())
        encoding = options.encoding.empty() && decode_table(file, options).encoding == gbk_superset ? "gb18030"
                                                                                                    : options.encoding;
    TableLayout layout = layout_with_header(file, options);
    Diagnostics unused;
    const std::size_t width = layout.width();
    const std::size_t id_place = likely_id_column(layout);
    layout.keep_data(id_place, std::vector<bool>(width, true), options, unused);
    // A remark below the data must not cost the table its column of ids.
    std::erase_if(layout.rows, [&](const CsvRow& row) { return row.at(id_place).empty() && count_numbers(row) == 0; });
    origin = layout.origin;
    header_row = layout.header.line;
    row_count = layout.rows.size();

    std::map<std::string, int> uses;
    for (const std::string& header : layout.header.cells) ++uses[normalised_header(header)];
    for (std::size_t place = 0; place < width; ++place) {
        const std::string header(layout.header.at(place));
        const bool is_distinct = !normalised_header(header).empty() && uses[normalised_header(header)] == 1;
        StudioColumn column;
        column.place = place;
        column.name = is_distinct ? header : "column " + column_letters(place);
        column.labels = {header};
        for (const CsvRow& row : layout.descriptions) {
            const std::string_view label = row.at(place);
            const bool is_title = std::ranges::count(row.cells, "") + 1 == std::ssize(row.cells);
            if (label.size() > 2 && !is_title && !is_type_name(label)) column.labels.emplace_back(label);
        }
        read_cells(layout, column);
        const bool is_empty = std::ranges::count(column.cells, "") == std::ssize(column.cells);
        const bool is_off = has_comment_mark(header) && (place > 0 || is_empty);
        if (!is_off && (!is_empty || !header.empty())) columns.push_back(std::move(column));
    }
}

} // namespace npcsim::ops
