#pragma once

// Reads the sheets of `.xlsx` workbooks as rows of text.

#include "formats/io/files.hpp"
#include "formats/io/unpacking.hpp"
#include "formats/tables/cell_range.hpp"
#include "formats/tables/csv.hpp"
#include "settings/value.hpp"

namespace npcsim {

struct Worksheet {
    Origin origin;
    std::vector<CsvRow> rows; // empty rows are left out
    /// A merged cell's value has been copied down its first column, but not across, since it may be a header.
    std::vector<CellRange> merges;
    std::size_t index = 0; // among the workbook's sheets
};

class Workbook;

/// The bytes of a CSV file or a workbook. A workbook's shared parts are parsed once, however many sheets are read.
class TableFile {
public:
    TableFile(std::string bytes, Origin origin);
    TableFile(const TableFile&) = delete;
    TableFile& operator=(const TableFile&) = delete;
    ~TableFile();

    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] bool is_workbook() const { return is_zip_archive(bytes_); }

    /// Reads the sheet that `wanted` gives by name, or by number from 1. If `wanted` is null, reads the sheet called
    /// `default_name`, or else the first visible sheet with anything in it, with a warning if there are others. Throws
    /// InputError.
    Worksheet read_worksheet(const Value& wanted, std::string_view default_name, Diagnostics& diagnostics);
    /// Throws InputError.
    std::vector<std::string> visible_sheets();

private:
    Workbook& workbook();

    std::string bytes_;
    Origin origin_;
    std::unique_ptr<Workbook> workbook_;
};

/// Keeps workbooks open, since one workbook may hold many tables.
class TableFileCache {
public:
    /// Calls `read` for the file's bytes, unless the file is a workbook that is already open.
    std::shared_ptr<TableFile> open(const Path& path, const std::function<std::string()>& read);

private:
    std::map<Path, std::shared_ptr<TableFile>> workbooks_;
};

} // namespace npcsim
