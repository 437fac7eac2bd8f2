#pragma once

// Finds the header and the data among a table's rows. A studio's exporter keeps rows of types, groups and comments
// round the header, and lets a designer switch a row off with #.

#include "formats/io/encoding.hpp"
#include "formats/tables/table_options.hpp"
#include "formats/tables/workbook.hpp"

namespace npcsim {

using HeaderTest = std::function<bool(std::string_view)>;

/// The most rows that may stand above the header, and between the header and the data. Rows with # do not count.
inline constexpr std::size_t max_description_rows = 20;

/// How many of a row's filled cells pass a test.
std::size_t count_cells(const CsvRow& row, const HeaderTest& test);
std::size_t count_filled(const CsvRow& row);

/// Decodes a CSV file, in the encoding that its options name if they name one. Throws InputError.
VerbatimText decode_table(const TableFile& file, const TableOptions& options);

/// The rows of a CSV file or a worksheet. The methods throw InputError.
struct TableLayout {
    /// Reads the rows, and takes the header out of them. Unless the options give its number, the header is the early
    /// row with the most cells that pass `is_header`.
    TableLayout(TableFile& file, const TableOptions& options, std::string_view default_sheet,
                const HeaderTest& is_header, Diagnostics& diagnostics);

    /// Removes the rows that hold no data, and notes what was skipped. `naming` is the column that names a row, and
    /// `is_read` says which columns are read. Returns the columns that have data but no header, and no label either.
    /// A cell that names one of `stats` is a formula, and so no sign of a comment.
    std::vector<std::size_t> keep_data(std::size_t naming, const std::vector<bool>& is_read,
                                       const TableOptions& options, Diagnostics& diagnostics,
                                       const std::vector<std::string>& stats = {});

    /// The number of columns, with those that have data but no header.
    [[nodiscard]] std::size_t width() const;
    /// Returns the merged range that a cell is in, or null.
    [[nodiscard]] const CellRange* merge_at(CellAddress cell) const;

    Origin origin;
    char delimiter = ',';
    std::size_t sheet_index = 0;
    CsvRow header; // its line is 0 if the table has none
    std::vector<CsvRow> rows;
    /// The rows above and below the header that describe the columns.
    std::vector<CsvRow> descriptions;

private:
    void take_header(const TableOptions& options, const HeaderTest& is_header);
    void fill_merges_across(const std::vector<bool>& is_read);

    std::vector<CellRange> merges_;
};

/// Whether a cell starts with # or //, which switch a row or a column off.
bool has_comment_mark(std::string_view cell);
/// Whether a cell is a number, as a spreadsheet may show it.
bool looks_like_number(std::string_view cell);
/// Whether a cell names a type of data, such as "int32", "string[]" or "(list#sep=,),int".
bool is_type_name(std::string_view cell);

} // namespace npcsim
