#pragma once

// Reads the CSV files and worksheets that `[tables]` names as settings.

#include "formats/tables/table_kinds.hpp"
#include "settings/schema/layer.hpp"

namespace npcsim {

/// Returns the cell that names a row, which may be empty.
std::string name_of_row(const Table& table, const Sheet& sheet, const CsvRow& row);

/// For a table of entries: the list that a row belongs to, and the name of the row that has the list. The name is empty
/// if no owner's column is filled in. Throws InputError if two are.
std::pair<ListOwner, std::string> owner_of_entry(std::string_view kind, const Sheet& sheet, const CsvRow& row);

/// Returns the value in the column of a key, or null for an empty cell, which leaves the key at its default.
Value cell_value(const Sheet& sheet, const CsvRow& row, const Key& key);

/// Turns the CSV files and worksheets of `[tables]` into one layer of settings.
class CsvTables {
public:
    CsvTables(DeclaredNames declared, Diagnostics& diagnostics)
        : declared_(std::move(declared)), diagnostics_(diagnostics) {}

    /// This grows with the tables of stats and of damage types, so those must be added first.
    [[nodiscard]] const DeclaredNames& declared() const { return declared_; }

    /// `kind` is the key in `[tables]`.
    void add(std::string_view kind, TableFile& file, const Value& options, const Origin& named_at);
    /// `is_defined` says whether anything but these tables names a row. The owner of a list must be named somewhere.
    Layer finish(const std::function<bool(const Table&, const std::string& row)>& is_defined);

private:
    void add_row(const Table& table, const std::vector<const Key*>& keys, const Sheet& sheet, const CsvRow& row);
    void add_classic_type(const Sheet& sheet, const CsvRow& row, const std::string& name);
    void add_formula(const Sheet& sheet, const CsvRow& row);
    void add_entry(std::string_view kind, const std::vector<const Key*>& keys, const Sheet& sheet, const CsvRow& row);
    bool is_first(const std::string& path, const std::string& name, const Sheet& sheet, const CsvRow& row);
    Value list_in_cell(const std::string& text, const Key& key, const Origin& origin);
    std::string row_name(const Table& table, const Sheet& sheet, const CsvRow& row);

    DeclaredNames declared_;
    Diagnostics& diagnostics_;
    Layer layer_;
    std::map<std::string, Origin> rows_seen_;
    std::map<std::tuple<const Table*, std::string, const Key*>, std::pair<Origin, Value::List>> lists_;
};

} // namespace npcsim
