#pragma once

// Reads the CSV files and worksheets that `[tables]` names as settings.

#include "formats/tables/sheet.hpp"
#include "settings/schema/layer.hpp"

namespace npcsim {

/// The table that a key of `[tables]` fills.
const Table& table_for(std::string_view kind);
/// `options` has the user's `columns`, `ignore` and `sheet`, if any. Throws InputError.
Columns columns_for(std::string_view kind, const Value& options, const Origin& origin);
/// Whether a key holds an x and a y, which take a column each.
bool is_pair(const Key& key);
std::pair<std::string, std::string> pair_columns(const Key& key);
/// Returns the cell that names a row, which may be empty.
std::string name_of_row(const Sheet& sheet, const CsvRow& row);

/// Turns the CSV files and worksheets of `[tables]` into one layer of settings.
class CsvTables {
public:
    explicit CsvTables(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// `kind` is the key in `[tables]`.
    void add(std::string_view kind, TableFile& file, const Value& options);
    Layer finish();

private:
    void add_row(const Table& table, const Sheet& sheet, const CsvRow& row);
    void add_classic_type(const Sheet& sheet, const CsvRow& row, const std::string& name);
    void add_drop_entry(const Sheet& sheet, const CsvRow& row);
    std::string row_name(const Sheet& sheet, const CsvRow& row);

    Diagnostics& diagnostics_;
    Layer layer_;
    std::map<std::string, Origin> rows_seen_;
    std::map<std::string, std::pair<Origin, Value::List>> drop_groups_;
};

} // namespace npcsim
