#include "formats/tables/table_layout.hpp"

#include "core/limits.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {

std::size_t count_cells(const CsvRow& row, const HeaderTest& test) {
    return static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), [&](const std::string& cell) {
        return !trimmed(cell).empty() && test(trimmed(cell));
    }));
}

std::size_t count_filled(const CsvRow& row) {
    return count_cells(row, [](std::string_view) { return true; });
}

bool has_comment_mark(std::string_view cell) {
    return cell.starts_with('#') || cell.starts_with("//") || cell.starts_with("＃");
}

bool looks_like_number(std::string_view cell) {
    if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
    if (cell.ends_with('%')) cell.remove_suffix(1);
    return parse_decimal(cell) || (cell.find_first_of("0123456789") == 0 &&
                                   cell.find_first_not_of("0123456789.,' ") == std::string_view::npos);
}

VerbatimText decode_table(const TableFile& file, const TableOptions& options) {
    return decode_verbatim(file.bytes(), file.origin(), options.encoding,
                           R"( Or name its code page in [tables], as in encoding = "big5".)");
}

TableLayout::TableLayout(TableFile& file, const TableOptions& options, std::string_view default_sheet,
                         const HeaderTest& is_header, Diagnostics& diagnostics)
    : origin(file.origin()) {
    if (file.is_workbook()) {
        Worksheet worksheet = file.read_worksheet(options.sheet, default_sheet, diagnostics);
        origin = std::move(worksheet.origin);
        rows = std::move(worksheet.rows);
        merges_ = std::move(worksheet.merges);
        sheet_index = worksheet.index;
    } else {
        if (!options.sheet.is_null()) fail(origin, "this is no .xlsx workbook, so it has no sheets. Remove 'sheet'.");
        const auto [text, encoding] = decode_table(file, options);
        if (options.encoding.empty() && encoding == gbk_superset) {
            diagnostics.note(origin, R"(this is not UTF-8, so it is read as GBK. In [tables], name its code page with )"
                                     R"(encoding = "gbk", or another such as "big5", "cp949" or "windows-1252".)");
        }
        Csv csv = parse_csv(text, origin, is_header);
        delimiter = csv.delimiter;
        rows = std::move(csv.rows);
    }
    if (rows.empty()) fail(origin, "the table is empty. It needs at least a header row.");
    if (const std::string_view corner = rows.front().at(0);
        corner.starts_with("##column") || corner.starts_with("##vertical"))
        fail(origin, "the table has a column for each record, and not a row. Paste it transposed into another sheet.");
    if (options.header_row != 0U) take_header(options, is_header);
}

void TableLayout::take_header(const TableOptions& options, const HeaderTest& is_header) {
    auto best = rows.end();
    if (options.header_row) {
        best =
            std::find_if(rows.begin(), rows.end(), [&](const CsvRow& row) { return row.line == options.header_row; });
        if (best == rows.end())
            fail(origin,
                 fmt::format("header_row is {}, but that row is empty. Rows count from 1.", *options.header_row));
    } else {
        // Among equals, a row of field names wins over its translation, and then the first wins.
        std::pair<std::size_t, bool> best_score;
        std::size_t searched = 0;
        for (auto row = rows.begin(); row != rows.end() && searched < max_description_rows; ++row) {
            if (options.first_row && row->line >= *options.first_row) break;
            const std::size_t known = count_cells(*row, is_header);
            const std::pair score(known, known > 0 && std::all_of(row->cells.begin(), row->cells.end(), is_ascii));
            if (best == rows.end() || score > best_score) std::tie(best, best_score) = std::pair(row, score);
            if (!has_comment_mark(row->at(0))) ++searched;
        }
        if (best == rows.end())
            fail(origin, "no row is above first_row. If the table has no header, give header_row = 0.");
    }
    header = *best;
    descriptions.assign(std::make_move_iterator(rows.begin()), std::make_move_iterator(best));
    rows.erase(rows.begin(), best + 1);
    std::erase_if(rows, [&](const CsvRow& row) { return row.cells == header.cells; });
    // ET switches a column off with a # above its header.
    for (const CsvRow& row : descriptions) {
        for (std::size_t place = 1; place < header.cells.size() && row.at(0).empty(); ++place) {
            if (row.at(place) == "#" && !header.at(place).empty()) header.cells[place].insert(0, "#");
        }
    }
}

std::size_t TableLayout::width() const {
    std::size_t most = std::max(header.cells.size(), header.spans.size());
    for (const CsvRow& row : rows) most = std::max(most, row.cells.size());
    return most;
}

const CellRange* TableLayout::merge_at(CellAddress cell) const {
    const auto found =
        std::find_if(merges_.begin(), merges_.end(), [&](const CellRange& range) { return range.contains(cell); });
    return found != merges_.end() ? &*found : nullptr;
}

void TableLayout::fill_merges_across(const std::vector<bool>& is_read) {
    std::size_t bytes = 0;
    for (const CellRange& range : merges_) {
        if (range.first.column >= range.last.column) continue;
        auto row = std::partition_point(rows.begin(), rows.end(),
                                        [&](const CsvRow& one) { return one.line < range.first.row; });
        for (; row != rows.end() && row->line <= range.last.row; ++row) {
            // A heading over a part of the table is one text, merged across, and nothing else.
            const bool is_heading = range.first.row == range.last.row && count_filled(*row) == 1 &&
                                    !row->at(range.first.column).empty() &&
                                    !looks_like_number(row->at(range.first.column));
            bytes += row->cells.size() + 1;
            if (is_heading) row->cells.clear();
            for (std::size_t place = range.first.column + 1; place <= range.last.column && place < is_read.size();
                 ++place) {
                bytes += sizeof(std::string) * (1 + row->faults.size()) + row->at(range.first.column).size();
                if (is_read[place] && !is_heading) row->copy_cell(*row, range.first.column, place);
            }
            if (bytes > max_workbook_bytes) {
                fail(origin, fmt::format("its merged cells come to over the limit of {} MiB. Save the table as CSV.",
                                         max_workbook_bytes / mebibyte));
            }
        }
    }
}

} // namespace npcsim
