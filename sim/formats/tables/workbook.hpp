#pragma once

// Reads `.xlsx` workbooks, which are zip archives of XML parts.

#include "formats/io/files.hpp"
#include "formats/io/unpacking.hpp"
#include "formats/tables/csv.hpp"
#include "settings/value.hpp"

namespace npcsim {

struct Worksheet {
    Origin origin;
    std::vector<CsvRow> rows; // empty rows are left out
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

private:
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

/// Returns a spreadsheet's name for a column: "A" for 0, "AA" for 26.
std::string column_letters(std::size_t place);

} // namespace npcsim
