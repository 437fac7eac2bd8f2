#include "formats/tables/workbook.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "formats/tables/workbook_package.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace npcsim {

/// Reads the cells of a package's sheets as text.
class Workbook {
public:
    explicit Workbook(std::string_view bytes) : package_(bytes) {}

    [[nodiscard]] const WorkbookPackage& package() const { return package_; }

    void start_table() {
        package_.start_table();
        table_bytes_ = 0;
    }

    Worksheet read(const SheetEntry& entry, const Origin& file) {
        Worksheet sheet{Origin::of(fmt::format("{}, sheet {}", file.describe(), entry.name), Source::Kind::workbook),
                        {},
                        {},
                        static_cast<std::size_t>(&entry - package_.sheets().data())};
        const pugi::xml_document document = package_.read_part(entry.part);
        uncalculated_arrays_.clear();
        each_row_element(document, [&](pugi::xml_node node, std::uint32_t number) {
            if (CsvRow row = read_row(node, number); !row.cells.empty()) sheet.rows.push_back(std::move(row));
        });
        for (const CellRange& range : uncalculated_arrays_) fill_range(range, sheet.rows, range.last.column);
        for (const pugi::xml_node merge : elements(element(document.document_element(), "mergeCells"), "mergeCell")) {
            const CellRange& range = sheet.merges.emplace_back(CellRange::parse(merge.attribute("ref").value()));
            fill_range(range, sheet.rows, range.first.column);
        }
        return sheet;
    }

private:
    CsvRow read_row(pugi::xml_node node, std::uint32_t number) {
        CsvRow row{number, {}};
        each_cell_element(node, [&](pugi::xml_node cell, std::size_t column) {
            std::string fault = fault_of(cell);
            const std::string text =
                fault.empty() || cell.attribute("t").value() == std::string_view("e") ? text_of(cell) : "?";
            if (!trimmed(text).empty() || !fault.empty()) put(row, column, text.empty() ? "?" : text);
            if (fault.empty() && !text.empty() && cell.attribute("t").as_string("n") == std::string_view("n"))
                row.mark_as_number(column);
            if (fault.empty()) return;
            row.faults.emplace_back(column, std::move(fault));
            // Only the first cell of an array formula has the formula.
            const pugi::xml_node formula = element(cell, "f");
            const std::string_view type = formula.attribute("t").value();
            if (lacks_result(cell) && (type == "array" || type == "dataTable") && !formula.attribute("ref").empty())
                uncalculated_arrays_.push_back(CellRange::parse(formula.attribute("ref").value()));
        });
        return row;
    }

    /// Counts bytes against the workbook's limit. One shared string, or one cell far to the right, can take much more
    /// memory than it takes in the file.
    void charge(std::size_t bytes) {
        table_bytes_ += bytes + 1;
        if (table_bytes_ <= max_workbook_bytes) return;
        throw InputError(fmt::format("its cells come to over the limit of {} MiB. Save the table as CSV.",
                                     max_workbook_bytes / mebibyte));
    }

    void put(CsvRow& row, std::size_t column, const std::string& text) {
        const std::size_t width = std::max(row.cells.size(), column + 1);
        charge((width - row.cells.size()) * sizeof(std::string) + text.size());
        row.cells.resize(width);
        row.cells[column] = text;
    }

    /// Libraries that write formulas cannot calculate them, and store nothing or 0 as the result.
    [[nodiscard]] bool lacks_result(pugi::xml_node cell) const {
        const pugi::xml_node stored = element(cell, "v");
        const std::string_view value = stored.text().get();
        const bool is_empty_text = !stored.empty() && cell.attribute("t").value() == std::string_view("str");
        return !element(cell, "f").empty() &&
               ((value.empty() && !is_empty_text) || (value == "0" && package_.has_placeholder_values()));
    }

    [[nodiscard]] std::string fault_of(pugi::xml_node cell) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        const std::string_view value = element(cell, "v").text().get();
        if (lacks_result(cell))
            return "has a formula that was never worked out, or not since its inputs changed. Open the workbook in a "
                   "spreadsheet, and save it.";
        if (type == "e") return fmt::format("has the error {}. Correct its formula.", value);
        if (type == "d" || (type == "n" && !value.empty() && package_.style_of(cell) == NumberStyle::date))
            return "has a date or a time of day. Format it as a number or as text, and type it again.";
        return "";
    }

    [[nodiscard]] std::string text_of(pugi::xml_node cell) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        const std::string_view value = element(cell, "v").text().get();
        if (type == "inlineStr") return rich_text(element(cell, "is"));
        if (value.empty()) return "";
        if (type == "b") return value == "0" || value == "false" ? "FALSE" : "TRUE";
        if (type == "s") {
            const auto index = static_cast<std::size_t>(parse_integer(value).value_or(-1));
            if (index >= package_.strings().size())
                throw InputError("a cell names a text that it lacks. Save it again.");
            return package_.strings()[index];
        }
        double number = 0;
        const char* end = value.data() + value.size();
        if (type != "n" || std::from_chars(value.data(), end, number).ptr != end) return without_escapes(value);
        // A spreadsheet shows 15 digits, so 100 * 1.1 is 110 and not 110.00000000000001.
        return package_.style_of(cell) == NumberStyle::percent ? fmt::format("{:.15g}%", number * 100)
                                                               : fmt::format("{:.15g}", number);
    }

    /// Copies the first cell of a range into the range's other cells, as far right as `last_column`.
    void fill_range(const CellRange& range, std::vector<CsvRow>& rows, std::size_t last_column) {
        const auto top = std::partition_point(rows.begin(), rows.end(),
                                              [&](const CsvRow& row) { return row.line < range.first.row; });
        if (top == rows.end() || top->line != range.first.row || range.first.column >= top->cells.size()) return;
        for (auto row = top; row != rows.end() && row->line <= range.last.row; ++row) {
            for (std::size_t column = range.first.column + (row == top ? 1 : 0); column <= last_column; ++column) {
                put(*row, column, std::string(top->cells[range.first.column]));
                charge(top->faults.size() * sizeof(std::string));
                row->copy_cell(*top, range.first.column, column);
            }
        }
    }

    WorkbookPackage package_;
    std::vector<CellRange> uncalculated_arrays_;
    std::size_t table_bytes_ = 0;
};

namespace {

const SheetEntry& wanted_sheet(const WorkbookPackage& book, const Value& wanted) {
    if (const SheetEntry* named = book.sheet_named(wanted.is<std::string>() ? wanted.text() : wanted.to_toml()))
        return *named;
    if (wanted.is<std::int64_t>() && wanted.integer() >= 1 && wanted.integer() <= std::ssize(book.sheets()))
        return book.sheets()[static_cast<std::size_t>(wanted.integer() - 1)];
    std::vector<std::string> names;
    for (const SheetEntry& sheet : book.sheets()) names.push_back(sheet.name);
    throw InputError(fmt::format("it has no sheet {}. Its sheets are: {}.", wanted.to_toml(), fmt::join(names, ", ")));
}

} // namespace

TableFile::TableFile(std::string bytes, Origin origin) : bytes_(std::move(bytes)), origin_(std::move(origin)) {}
TableFile::~TableFile() = default;

std::shared_ptr<TableFile> TableFileCache::open(const Path& path, const std::function<std::string()>& read) {
    if (const auto known = workbooks_.find(path.lexically_normal()); known != workbooks_.end()) return known->second;
    auto file = std::make_shared<TableFile>(read(), Origin::of(path.string()));
    if (file->is_workbook()) workbooks_.emplace(path.lexically_normal(), file);
    return file;
}

Worksheet TableFile::read_worksheet(const Value& wanted, std::string_view default_name, Diagnostics& diagnostics) {
    try {
        Workbook& book = workbook();
        book.start_table();
        const auto read = [&](const SheetEntry& sheet) { return book.read(sheet, origin_); };
        if (!wanted.is_null()) return read(wanted_sheet(book.package(), wanted));
        if (const SheetEntry* usual = book.package().sheet_named(default_name)) return read(*usual);

        Worksheet first{origin_, {}, {}, 0};
        for (const SheetEntry& sheet : book.package().sheets()) {
            if (sheet.is_hidden) continue;
            if (first.rows.empty()) first = read(sheet);
            else if (!read(sheet).rows.empty()) {
                diagnostics.warn(
                    "workbooks have several sheets", first.origin,
                    fmt::format(R"(reading this sheet, and not '{}'. In [tables], choose with sheet = "NAME".)",
                                sheet.name));
                break;
            }
        }
        return first;
    } catch (const InputError& problem) {
        fail(origin_, problem.what());
    }
}

std::vector<std::string> TableFile::visible_sheets() {
    std::vector<std::string> names;
    try {
        for (const SheetEntry& sheet : workbook().package().sheets()) {
            if (!sheet.is_hidden) names.push_back(sheet.name);
        }
    } catch (const InputError& problem) {
        fail(origin_, problem.what());
    }
    return names;
}

Workbook& TableFile::workbook() {
    if (!workbook_) workbook_ = std::make_unique<Workbook>(bytes_);
    return *workbook_;
}

} // namespace npcsim
