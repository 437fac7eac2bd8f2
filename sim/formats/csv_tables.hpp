#pragma once

#include "formats/sheet.hpp"
#include "settings/layer.hpp"

namespace npcsim {

/// Turns the CSV files of `[tables]` into one layer of settings.
class CsvTables {
public:
    explicit CsvTables(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// `kind` is the key in `[tables]`. `options` has the user's `columns` and `ignore`, if any.
    void add(std::string_view kind, std::string bytes, const Origin& origin, const Value& options);
    Layer finish();

private:
    void add_row(const Table& table, const Sheet& sheet, const CsvRow& row);
    void add_drop_entry(const Sheet& sheet, const CsvRow& row);
    std::string row_name(const Sheet& sheet, const CsvRow& row);

    Diagnostics& diagnostics_;
    Layer layer_;
    std::map<std::string, Origin> rows_seen_;
    std::map<std::string, std::pair<Origin, Value::List>> drop_groups_;
};

} // namespace npcsim
